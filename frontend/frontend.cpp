#include "frontend/frontend.h"

#include "frontend/expand/body.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/imports.h"
#include "frontend/libraries/libraries.h"

namespace jird {
namespace {

constexpr SourceError<> kNoImport{
    "no-import", "a program must start with an import, such as (import (scheme base))"};

// The libraries and the program in the file that the user named.
class MainFile {
 public:
  MainFile(Expander& x, Module& module) : x_(x), module_(module) {}

  void expand(const std::filesystem::path& path) {
    x_.environment.enter(&module_);
    const auto file_start = static_cast<uint32_t>(x_.sources.size());
    const std::vector<Syntax*> forms = x_.libraries.files().read(path, nullptr);
    module_.is_stdlib = !x_.sources.is_user_code({file_start, file_start});

    Body body(x_);
    add_each(forms, body);
    if (!has_imports_ && libraries_.empty()) {
      x_.diagnostics.report(kNoImport, {file_start, file_start});
    }
    for (const ast::Binding& step : body.finish()) module_.add_step(step);

    // A library that the program does not import is checked, but does not run.
    for (Syntax* name : libraries_) {
      Expander::attempt([&] {
        Module& library = x_.libraries.load(name);
        if (!has_imports_) module_.add_import(library);
      });
    }
  }

 private:
  // A program may use these words for its own definitions.
  bool is_declaration(Syntax* form, std::string_view keyword) {
    return x_.store.starts_with(form, keyword) &&
           std::holds_alternative<Unbound>(x_.environment.resolve(form->car()->name()).meaning);
  }

  void add_each(SyntaxList forms, Body& body) {
    for (Syntax* form : forms) {
      x_.renew_budget(form);
      if (is_declaration(form, "define-library")) {
        libraries_.push_back(x_.libraries.declare(form));
      } else if (is_declaration(form, "import")) {
        has_imports_ = true;
        // Without its imports, nearly every name in the program would be an error.
        if (!import_into_module(x_, form)) throw FormRejected{};
      } else if (form->is_pair() && x_.is_keyword(form->car(), kCondExpand)) {
        const Expander::Nesting nesting(x_, form);
        add_each(choose_by_features(x_, x_.parse(form, kCondExpand).operands), body);
      } else if (has_imports_) {
        body.add(form);
      } else {
        x_.reject(kNoImport, form);
      }
    }
  }

  Expander& x_;
  Module& module_;
  std::vector<Syntax*> libraries_;
  bool has_imports_ = false;
};

}  // namespace

// An expander and its libraries refer to each other.
struct Frontend::Parts {
  Parts(SearchPath search_path, SourceMap& sources, Datums& datums, Diagnostics& diagnostics,
        Runner& runner)
      : expander(sources, datums, diagnostics, libraries, runner),
        libraries(expander, std::move(search_path)) {}

  Expander expander;
  Libraries libraries;
  std::deque<Module> programs;
};

Frontend::Frontend(SearchPath search_path, SourceMap& sources, Datums& datums,
                   Diagnostics& diagnostics, Runner& runner)
    : parts_(
          std::make_unique<Parts>(std::move(search_path), sources, datums, diagnostics, runner)) {}
Frontend::~Frontend() = default;

Expander& Frontend::expander() { return parts_->expander; }

Module* Frontend::load_program(const std::filesystem::path& file) {
  Expander& x = expander();
  x.libraries.add_library_dir(file.parent_path());
  Module& program = parts_->programs.emplace_back();
  const size_t errors_before = x.diagnostics.error_count();
  try {
    Expander::attempt([&] { MainFile(x, program).expand(file); });
  } catch (const ExpansionAbandoned&) {
    return nullptr;
  }
  return x.diagnostics.error_count() > errors_before ? nullptr : &program;
}

}  // namespace jird
