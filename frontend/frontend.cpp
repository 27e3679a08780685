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
  explicit MainFile(Expander& x) : x_(x) {}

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
    const Steps steps = body.finish();

    // A library that the program does not import is checked, but does not run.
    const size_t imported_steps = x_.program.top_level.size();
    for (Syntax* name : libraries_) Expander::attempt([&] { x_.libraries.load(name); });
    if (has_imports_) x_.program.top_level.resize(imported_steps);
    x_.program.top_level.insert(x_.program.top_level.end(), steps.begin(), steps.end());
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
  Module module_;
  std::vector<Syntax*> libraries_;
  bool has_imports_ = false;
};

// An expander and its libraries refer to each other.
struct Frontend {
  Frontend(SearchPath search_path, SourceMap& sources, Datums& datums, Diagnostics& diagnostics)
      : expander(sources, datums, diagnostics, libraries),
        libraries(expander, std::move(search_path)) {}

  Expander expander;
  Libraries libraries;
};

}  // namespace

std::optional<ast::Program> load_program(const std::filesystem::path& file,
                                         const SearchPath& search_path, SourceMap& sources,
                                         Datums& datums, Diagnostics& diagnostics) {
  SearchPath folders = search_path;
  folders.library_dirs.insert(folders.library_dirs.begin(), file.parent_path());
  Frontend frontend(std::move(folders), sources, datums, diagnostics);
  const size_t errors_before = diagnostics.error_count();
  try {
    Expander::attempt([&] { MainFile(frontend.expander).expand(file); });
  } catch (const ExpansionAbandoned&) {
    return std::nullopt;
  }
  if (diagnostics.error_count() > errors_before) return std::nullopt;
  return std::move(frontend.expander.program);
}

}  // namespace jird
