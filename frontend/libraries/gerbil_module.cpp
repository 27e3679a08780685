#include "frontend/libraries/gerbil_module.h"

#include "frontend/checker.h"
#include "frontend/expand/body.h"
#include "frontend/libraries/exports.h"
#include "frontend/libraries/file_kinds.h"
#include "frontend/libraries/gambit_interface.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kNoHeaderValue{"malformed-header", "`{}:` needs a value"};

}  // namespace

Header parse_header(Expander& x, SyntaxList& forms) {
  Header header;
  for (; !forms.empty(); forms = forms.subspan(2)) {
    const std::string key = keyword_name(x, forms[0]);
    if (key != "package" && key != "prelude" && key != "namespace") break;
    if (forms.size() < 2) x.reject(kNoHeaderValue, forms[0], key);
    if (key == "package") header.package = forms[1];
    if (key == "prelude") header.prelude = forms[1];
    if (key == "namespace") header.name_space = forms[1];
  }
  return header;
}

void expand_gerbil_file(Expander& x, SyntaxList forms) {
  Module& module = x.environment.module();
  module.is_gerbil = true;
  Header header = parse_header(x, forms);
  if (header.package != nullptr) {
    const std::string prefix = parse_prefix(x, header.package);
    module.id = prefix + (prefix.empty() ? "" : "/") + module.path.stem().string();
    module.name = ":" + module.id;
  } else if (const Package* package = x.libraries.load_path().package_of(module.path)) {
    x.libraries.files().inputs.files.push_back(package->file);
    if (header.prelude == nullptr) header.prelude = package->prelude;
    if (header.name_space == nullptr) header.name_space = package->name_space;
  }
  module.name_space = header.name_space != nullptr ? parse_prefix(x, header.name_space) : module.id;
  module.prelude =
      header.prelude != nullptr
          ? &load_named(x, header.prelude)
          : &x.libraries.load_internal("gerbil/core", forms.empty() ? nullptr : forms[0]);
  module.is_gerbil = module.prelude->id != kR7rsPrelude;
  if (is_gambit_interface(module.path)) {
    expand_gerbil_body(x, include_gambit_files(x, forms));
  } else {
    expand_gerbil_body(x, forms);
  }
}

void expand_gerbil_body(Expander& x, SyntaxList forms) {
  Module& module = x.environment.module();
  const Declarations& declared = declarations(x);
  const size_t errors_before = x.diagnostics.error_count();
  Body body(x);
  // Without its imports, nearly every name in the body would be an error.
  for (Syntax* form : forms) {
    if (!declared.import_failed || x.store.starts_with(form, "import")) body.add(form);
  }
  if (declared.import_failed) throw FormRejected{};
  for (const ast::Binding& step : body.finish()) module.add_step(step);
  add_gerbil_exports(x, declared);
  x.state<DeclarationTable>().erase(&module);
  run_checker(x, module, nullptr, errors_before);
}

void add_call_of_main(Expander& x, Module& program, const Module& module) {
  const Name* name = x.store.name("main");
  const Meaning* main = module.find_export(name);
  if (main == nullptr) return;
  const Binding* defined = module.find(name);
  const Source source{defined != nullptr ? defined->span : Span{}};
  const auto list = [&](std::initializer_list<Syntax*> items) {
    return x.store.list(items, x.store.null(source), source);
  };
  Syntax* id = x.store.atom(x.datums[name->symbol], source);
  Syntax* where = list({id});
  const auto base = [&](std::string_view word) {
    return x.library_name("gerbil/core/base", word, where);
  };

  x.environment.enter(&program);
  x.renew_budget(where);
  const Environment::Scope scope(x.environment);
  x.bind(id, *main);
  Syntax* call = list({base("apply"), id, list({base("cdr"), list({base("command-line")})})});
  program.add_step({nullptr, x.expand(call)});
}

}  // namespace jird
