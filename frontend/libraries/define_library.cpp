#include "frontend/libraries/define_library.h"

#include "frontend/checker.h"
#include "frontend/expand/body.h"
#include "frontend/libraries/exports.h"
#include "frontend/libraries/features.h"
#include "frontend/libraries/imports.h"
#include "frontend/libraries/libraries.h"

namespace jird {
namespace {

class LibraryDefinition {
 public:
  explicit LibraryDefinition(Expander& x) : x_(x) {}

  void expand(Syntax* definition) {
    x_.renew_budget(definition);
    declare_each(definition->cdr()->cdr()->items());
    // Without its imports, nearly every name in the body would be an error.
    if (!is_complete_) throw FormRejected{};

    const size_t errors_before = x_.diagnostics.error_count();
    Body body(x_);
    for (Syntax* form : forms_) body.add(form);
    for (const ast::Binding& step : body.finish()) x_.environment.module().add_step(step);
    for (Syntax* spec : exports_) Expander::attempt([&] { add_export(spec); });
    run_checker(x_, x_.environment.module(), nullptr, errors_before);
  }

 private:
  void declare_each(SyntaxList declarations) {
    for (Syntax* declaration : declarations) {
      if (!Expander::attempt([&] { declare(declaration); })) is_complete_ = false;
    }
  }

  void declare(Syntax* declaration) {
    constexpr std::string_view kExpected =
        "a library declaration: export, import, begin, include or cond-expand";
    const Expander::Nesting nesting(x_, declaration);
    const auto parts = x_.parse_list(declaration, kExpected, 1);
    const SyntaxList operands = SyntaxList(parts).subspan(1);
    const auto is = [&](std::string_view word) { return x_.store.is_spelled(parts[0], word); };
    Files& files = x_.libraries.files();
    if (is("export")) {
      append(exports_, operands);
    } else if (is("import")) {
      if (!import_into_module(x_, declaration)) throw FormRejected{};
    } else if (is("begin")) {
      append(forms_, operands);
    } else if (is("include") || is("include-ci")) {
      append(forms_, files.include(operands, is("include-ci")));
    } else if (is("include-library-declarations")) {
      declare_each(files.include(operands, false));
    } else if (is("cond-expand")) {
      declare_each(choose_by_features(x_, operands));
    } else {
      x_.reject_shape(declaration, kExpected);
    }
  }

  static void append(std::vector<Syntax*>& list, SyntaxList more) {
    list.insert(list.end(), more.begin(), more.end());
  }

  void add_export(Syntax* spec) {
    Syntax* internal = spec;
    Syntax* external = spec;
    if (!spec->is_identifier()) {
      constexpr std::string_view kExpected = "a name, or (rename internal external)";
      const auto parts = x_.parse_list(spec, kExpected, 3, 3);
      if (!x_.store.is_spelled(parts[0], "rename")) x_.reject_shape(spec, kExpected);
      internal = x_.parse_identifier(parts[1]);
      external = x_.parse_identifier(parts[2]);
    }
    const Meaning meaning = exported_meaning(x_, internal, 0);
    const auto [earlier, is_new] = exported_.emplace(external->name(), meaning);
    if (is_new) x_.environment.module().add_export({external->name(), meaning});
    if (earlier->second != meaning) x_.reject(kDuplicateExport, external, x_.spelling(external));
  }

  Expander& x_;
  std::vector<Syntax*> exports_;
  std::vector<Syntax*> forms_;
  std::unordered_map<const Name*, Meaning> exported_;
  bool is_complete_ = true;
};

}  // namespace

void expand_library(Expander& x, Syntax* definition) { LibraryDefinition(x).expand(definition); }

}  // namespace jird
