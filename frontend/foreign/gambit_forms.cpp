// The blocks of Gambit's Scheme, and those of its forms that differ from Gerbil's.
#include <array>

#include "frontend/foreign/foreign_module.h"
#include "frontend/foreign/forms.h"
#include "frontend/gerbil/forms.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"
#include "frontend/libraries/unbound.h"
#include "frontend/macros/transformer.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kNotTopLevel{"not-top-level",
                                                "`{}` may stand only at the top level of a module"};

constexpr std::string_view kFfiDeclarations = R"(#ifndef ___HAVE_FFI_U8VECTOR
#define ___HAVE_FFI_U8VECTOR
#define U8_DATA(v) jird_bytes(v)
#define U8_LEN(v) jird_length_of(v)
#endif
#ifndef ___HAVE_FFI_FREE
#define ___HAVE_FFI_FREE
static ___SCMOBJ ffi_free(void* pointer) { free(pointer); return ___FIX(___NO_ERR); }
#endif)";

ForeignModule& open_block(Expander& x, const Form& form, Body& body) {
  if (x.environment.here().depth != 0) {
    x.reject(kNotTopLevel, form.syntax, x.keyword_of(form.syntax));
  }
  ForeignModule& module = ForeignModule::of(x);
  module.open(body, form.syntax);
  return module;
}

void begin_foreign(Expander& x, const Form& form, Body& body) {
  ForeignModule& module = open_block(x, form, body);
  for (Syntax* part : form.operands) body.add(module.as_gambit(part));
}

// (struct name member ...) stands for the procedures of `define-c-struct`.
std::vector<Syntax*> parse_ffi_names(Expander& x, Syntax* list) {
  std::vector<Syntax*> ids;
  for (Syntax* item : x.parse_list(list, "a list of names")) {
    if (!x.store.starts_with(item, "struct")) {
      ids.push_back(x.parse_identifier(item));
      continue;
    }
    const auto parts = x.parse_list(item, "(struct name member ...)", 2);
    for (const std::string& name : c_struct_procedures(x, parts[1], SyntaxList(parts).subspan(2))) {
      ids.push_back(x.store.identifier_like(parts[1], name));
    }
  }
  return ids;
}

void begin_ffi(Expander& x, const Form& form, Body& body) {
  const std::vector<Syntax*> ids = parse_ffi_names(x, form[0]);
  ForeignModule& module = open_block(x, form, body);
  const std::string& space = x.environment.module().name_space;
  for (const Syntax* id : ids) module.set_namespace(x.spelling(id), space + '#');
  module.source(form.syntax).declare(module.text_at(form.syntax, std::string(kFfiDeclarations)));
  for (Syntax* part : form.from(1)) body.add(module.as_gambit(part));
  for (Syntax* id : ids) module.define_extern(body, id, module.global_name(x.spelling(id)));
}

// A name that no block defines refers to the module's own definition, or to another module's.
void bind_if_undefined(Expander& x, Syntax* id, const std::string& global) {
  if (x.environment.find_innermost(id->name()) != nullptr) return;
  const Meaning meaning = find_global(x, global, id);
  if (!std::holds_alternative<Unbound>(meaning)) x.bind(id, meaning);
}

void declare_namespaces(Expander& x, const Form& form, Body& body) {
  ForeignModule& module = ForeignModule::of(x);
  for (Syntax* clause : form.operands) {
    const auto parts = x.parse_list(clause, "(\"prefix#\" name ...)", 1);
    const std::string prefix = x.parse_string(parts[0], "a prefix, as a string");
    if (parts.size() == 1) module.set_default_namespace(prefix);
    for (Syntax* id : SyntaxList(parts).subspan(1)) {
      const std::string name = x.spelling(x.parse_identifier(id));
      module.set_namespace(name, prefix);
      body.add_effect([&x, id, global = prefix + name]() -> ast::Node* {
        bind_if_undefined(x, id, global);
        return nullptr;
      });
    }
  }
}

// Gerbil's `lambda` for (name ... #!optional name ... #!key name ... #!rest name).
Syntax* gerbil_lambda(Expander& x, Syntax* formals, SyntaxList body, Syntax* form) {
  const Source source = Source::of(form);

  std::vector<Syntax*> params;
  Syntax* rest = formals->tail();
  Value section = JIRD_FALSE;
  for (Syntax* item : formals->items()) {
    const Value marker = literal_of(x, item);
    if (marker == JIRD_OPTIONAL_MARKER || marker == JIRD_KEY_MARKER || marker == JIRD_REST_MARKER) {
      section = marker;
    } else if (section == JIRD_REST_MARKER) {
      if (!rest->is_null()) x.reject_shape(formals, "one name after #!rest");
      rest = x.parse_identifier(item);
    } else if (section == JIRD_FALSE) {
      params.push_back(x.parse_identifier(item));
    } else {
      if (!item->is_pair()) {
        item = list_at(x, form, std::array{item, x.store.atom(JIRD_FALSE, source)});
      }
      const std::string name = x.spelling(x.parse_identifier(item->car()));
      if (section == JIRD_KEY_MARKER) {
        params.push_back(x.store.atom(intern_keyword(x.datums.vm(), name), Source::of(item)));
      }
      params.push_back(item);
    }
  }
  const std::array head{x.library_name("jird/gerbil", "lambda", form),
                        x.store.list(params, rest, Source::of(formals))};
  return list_at(x, form, head, list_at(x, form, body));
}

ast::Node* expand_lambda(Expander& x, const Form& form) {
  return x.expand(gerbil_lambda(x, form[0], form.from(1), form.syntax));
}

void define(Expander& x, const Form& form, Body& body) {
  ForeignModule& module = ForeignModule::of(x);
  if (form[0]->is_pair()) {
    module.define(body, form[0]->car(), [&x, form] {
      return x.expand(gerbil_lambda(x, form[0]->cdr(), form.from(1), form.syntax));
    });
    return;
  }
  if (form.size() > 2) x.reject_shape(form.syntax, "(define name value)");
  module.define(body, form[0], [&x, form] {
    return form.size() == 2 ? x.expand(form[1]) : x.at(form.syntax).unspecified();
  });
}

// Blocks often repeat a macro.
void redefine_syntax(Expander& x, const Form& form, Body& /*body*/) {
  const Name* name = x.parse_identifier(form[0])->name();
  x.environment.bind(
      name, {expand_gerbil_transformer(x, form[1], x.environment.here()), form[0]->span()});
}

std::vector<Syntax*> splice_include(Expander& x, const Form& form) {
  ForeignModule& module = ForeignModule::of(x);
  module.source(form.syntax);
  std::vector<Syntax*> forms = x.libraries.files().include(form.operands, false);
  for (Syntax*& part : forms) part = module.as_gambit(part);
  return forms;
}

constexpr std::array kGambitForms{
    CoreForm{"begin-foreign", begin_foreign, 0, kMany, "(begin-foreign form ...)",
             "Holds Gambit's Scheme, which may declare and call C."},
    CoreForm{
        "%begin-ffi", begin_ffi, 1, kMany, "(begin-ffi (name ...) form ...)",
        "Holds Gambit's Scheme, which may declare and call C, and gives the names to the module."},
    CoreForm{"%namespace", declare_namespaces, 0, kMany, "(namespace (\"prefix#\" name ...) ...)",
             "Gives names a prefix, or with no names, all later definitions."},
    CoreForm{"%gambit-lambda", expand_lambda, 2, kMany, "(lambda parameters body ...)",
             "A procedure, whose parameters may have #!optional, #!key and #!rest."},
    CoreForm{"%gambit-define", define, 1, kMany,
             "(define name value) or (define (name parameter ...) body ...)",
             "Defines a variable or a procedure, whose parameters are those of Gambit's `lambda`."},
    CoreForm{"%redefine-syntax", redefine_syntax, 2, 2, "(define-macro name procedure)"},
    CoreForm{"%gambit-include", splice_include, 1, kMany, "(include \"file\")",
             "Stands for the forms of a file of Gambit's Scheme."},
};

}  // namespace

CoreForms gambit_forms() { return kGambitForms; }

}  // namespace jird
