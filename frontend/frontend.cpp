#include "frontend/frontend.h"

#include "frontend/expand/body.h"
#include "frontend/libraries/detour.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/file_kinds.h"
#include "frontend/libraries/gerbil_module.h"
#include "frontend/libraries/imports.h"
#include "frontend/libraries/libraries.h"
#include "frontend/top_level.h"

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
    const std::vector<Syntax*> forms = x_.libraries.files().read(path, Dialect::R7rs, {}).forms;
    module_.path = canonical_or_same(path);
    module_.is_stdlib = !x_.sources.is_user_code({file_start, file_start});

    const size_t errors_before = x_.diagnostics.error_count();
    Body body(x_);
    add_each(forms, body);
    if (!has_imports_ && libraries_.empty()) {
      x_.diagnostics.report(kNoImport, {file_start, file_start});
    }
    for (const ast::Binding& step : body.finish()) module_.add_step(step);
    run_checker(x_, module_, nullptr, errors_before);

    // A library that the program does not import is checked, but does not run.
    for (Syntax* name : libraries_) {
      Expander::attempt([&] {
        Module& library = load_named(x_, name);
        if (has_imports_) return;
        module_.add_import(library);
        if (name == libraries_.back()) add_call_of_main(x_, module_, library);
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

// Null if `load` reported an error.
template <typename Load>
Module* without_errors(Expander& x, Load load) {
  Module* module = nullptr;
  return detour(x, nullptr, [&] { module = &load(); }) ? module : nullptr;
}

}  // namespace

// An expander and its libraries refer to each other.
struct Frontend::Parts {
  Parts(SearchPath given, SourceMap& sources, Datums& datums, Diagnostics& diagnostics,
        Runner& runner, Checker& checker)
      : search_path(std::move(given)),
        expander(sources, datums, diagnostics, libraries, runner),
        libraries(expander, search_path) {
    set_checker(expander, checker);
  }

  SearchPath search_path;
  Expander expander;
  Libraries libraries;
};

Frontend::Frontend(SearchPath search_path, SourceMap& sources, Datums& datums,
                   Diagnostics& diagnostics, Runner& runner, Checker& checker)
    : parts_(std::make_unique<Parts>(std::move(search_path), sources, datums, diagnostics, runner,
                                     checker)) {}
Frontend::~Frontend() = default;

Expander& Frontend::expander() { return parts_->expander; }

Interfaces& Frontend::interfaces() { return parts_->libraries.interfaces(); }

Module* Frontend::load_program(const std::filesystem::path& file) {
  Expander& x = expander();
  const bool is_compiled = file.extension() == kCompiledExtension;
  if (!is_compiled) x.libraries.load_path().add_first(file.parent_path());
  return without_errors(x, [&]() -> Module& {
    if (is_compiled) {
      Module& module = x.libraries.load_file(file, nullptr);
      Module& program = x.libraries.new_module();
      program.add_import(module);
      add_call_of_main(x, program, module);
      return program;
    }
    if (is_gerbil_source(file)) {
      Module& module = x.libraries.load_main(file);
      add_call_of_main(x, module, module);
      return module;
    }
    Module& program = x.libraries.new_module();
    MainFile(x, program).expand(file);
    return program;
  });
}

Module* Frontend::load_as_import(const std::filesystem::path& file) {
  Expander& x = expander();
  x.libraries.load_path().add_first(file.parent_path());
  return without_errors(x, [&]() -> Module& { return x.libraries.load_file(file, nullptr); });
}

Module* Frontend::load_module(std::string_view id) {
  Expander& x = expander();
  return without_errors(x, [&]() -> Module& { return x.libraries.load_id(id, nullptr); });
}

TopLevel& Frontend::top_level() {
  auto& levels = expander().state<TopLevels>();
  levels.session = &default_top_level(expander(), Dialect::Gerbil);
  levels.r7rs = levels.gerbil;
  return *levels.session;
}

const std::vector<Module*>& Frontend::modules() const { return parts_->libraries.modules(); }

}  // namespace jird
