// The forms that hold C.
#include <array>

#include "frontend/foreign/foreign_module.h"
#include "frontend/foreign/forms.h"
#include "frontend/gerbil/forms.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kBuiltInType{"built-in-c-type", "`{}` is a built-in C type"};

CSignature parse_signature(Expander& x, Syntax* params, Syntax* result) {
  const NamedCTypes& types = ForeignModule::of(x).types;
  return {parse_c_parameters(x, types, params), parse_c_type(x, types, result)};
}

template <void (CSource::*Add)(const CText&)>
void add_code(Expander& x, const Form& form, Body& /*body*/) {
  ForeignModule& module = ForeignModule::of(x);
  (module.source(form.syntax).*Add)(module.parse_code(form[0]));
}

// In place of its code, `define-c-lambda` passes a name.
ast::Node* expand_c_lambda(Expander& x, const Form& form) {
  ForeignModule& module = ForeignModule::of(x);
  const CText code = form[2]->is_identifier()
                         ? module.text_at(form[2], parse_c_identifier(x, form[2]))
                         : module.parse_code(form[2]);
  return module.procedure(parse_signature(x, form[0], form[1]), code, form.syntax,
                          module.has_callbacks);
}

ast::Node* expand_c_code(Expander& x, const Form& form) {
  ForeignModule& module = ForeignModule::of(x);
  const CType object = *built_in_c_type("scheme-object");
  if (form.size() > 32) x.reject_shape(form.syntax, "fewer operands");
  CText code = module.parse_code(form[0]);
  std::string names = "___SCMOBJ ___RESULT = ___VOID";
  for (size_t i = 1; i < form.size(); ++i) names += fmt::format(", ___ARG{0} = ___arg{0}", i);
  code.text = names + "; " + code.text + "\n___return(___RESULT);";
  ast::Node* procedure = module.procedure({std::vector(form.size() - 1, object), object}, code,
                                          form.syntax, module.has_callbacks);
  return x.at(form.syntax).call(procedure, x.expand_each(form.from(1)));
}

void define_c_type(Expander& x, const Form& form, Body& /*body*/) {
  NamedCTypes& types = ForeignModule::of(x).types;
  const std::string name = x.spelling(x.parse_identifier(form[0]));
  if (built_in_c_type(name) != nullptr) x.reject(kBuiltInType, form[0], name);
  if (form.size() == 3) x.reject_shape(form.syntax, "two conversions, or none");
  CType type = form.size() == 2 ? parse_c_type(x, types, form[1])
                                : CType{.kind = CType::Kind::Custom,
                                        .spelling = x.parse_string(form[1], "a type, as a string"),
                                        .to_scheme = parse_c_identifier(x, form[2]),
                                        .to_c = parse_c_identifier(x, form[3])};
  types.insert_or_assign(name, std::move(type));
}

void define_callback(Expander& x, const Form& form, Body& body) {
  ForeignModule& module = ForeignModule::of(x);
  if (!form[0]->is_pair()) x.reject_shape(form[0], "(name parameter ...)");
  if (x.environment.here().depth != 0) x.reject_shape(form.syntax, "a form other than `c-define`");
  module.has_callbacks = true;
  const PrimId prim = add_foreign_row(
      module.source(form.syntax)
          .add_callback(parse_signature(x, form[1], form[2]),
                        module.text_at(form[3], parse_c_identifier(x, form[3])),
                        x.parse_string(form[4], "a scope, such as \"static\" or \"\"")));

  const std::array head{x.library_name("jird/gerbil", "%gambit-define", form.syntax), form[0]};
  body.add(list_at(x, form.syntax, head, list_at(x, form.syntax, form.from(5))));
  body.add_effect(
      [&x, form, prim] { return x.at(form.syntax).call(prim, {x.expand(form[0]->car())}); });
}

void define_by_call(Expander& x, const Form& form, Body& body, std::string_view type,
                    const std::string& code) {
  ForeignModule& module = ForeignModule::of(x);
  ast::Node* procedure = module.procedure({{}, *built_in_c_type(type)},
                                          module.text_at(form.syntax, code), form.syntax, false);
  module.define(body, form[0],
                [procedure, make = x.at(form.syntax)] { return make.call(procedure, {}); });
}

void define_constant(Expander& x, const Form& form, Body& body) {
  define_by_call(x, form, body, "int",
                 fmt::format("___return({});", parse_c_identifier(x, x.parse_identifier(form[0]))));
}

void define_optional_constant(Expander& x, const Form& form, Body& body) {
  const std::string name = parse_c_identifier(x, x.parse_identifier(form[0]));
  const bool has_condition = form.size() == 2 && !is_atom(x, form[1], JIRD_FALSE);
  const std::string condition =
      has_condition ? x.parse_string(form[1], "a condition for #if") : "defined " + name;
  define_by_call(x, form, body, "scheme-object",
                 fmt::format("#if {}\n___return(___FIX({}));\n#else\n___return(___FAL);\n#endif",
                             condition, name));
}

void add_options(Expander& x, const Form& form, Body& /*body*/) {
  ForeignCode& code = ForeignModule::of(x).code;
  const bool is_for_compiler = x.store.is_spelled(form[0], "cc-options");
  if (!is_for_compiler && !x.store.is_spelled(form[0], "ld-options")) {
    x.reject_shape(form[0], "cc-options or ld-options");
  }
  for (Syntax* options : form.from(1)) {
    (is_for_compiler ? code.cc_options : code.ld_options) +=
        ' ' + x.parse_string(options, "options, as a string");
  }
}

constexpr std::array kCForms{
    CoreForm{"%c-declare", add_code<&CSource::declare>, 1, 1, "(c-declare \"C\")",
             "Adds declarations to the C of the module."},
    CoreForm{"%c-initialize", add_code<&CSource::initialize>, 1, 1, "(c-initialize \"C\")",
             "Adds statements that run when the module does."},
    CoreForm{"%c-lambda-form", expand_c_lambda, 3, 3, "(c-lambda (type ...) result-type \"C\")",
             "A procedure that calls a C function, or runs C statements."},
    CoreForm{"%c-code", expand_c_code, 1, kMany, "(##c-code \"C\" value ...)",
             "Runs C statements on Scheme values."},
    CoreForm{"%c-define-type", define_c_type, 2, 5,
             "(c-define-type name type [\"to-scheme\" \"to-c\" [cleanup?]])", "Names a C type."},
    CoreForm{"%c-define", define_callback, 6, kMany,
             "(c-define (name parameter ...) (type ...) result-type \"name\" \"scope\" body ...)",
             "Defines a procedure that C can call."},
    CoreForm{"%define-const", define_constant, 1, 1, "(define-const NAME)",
             "Defines an `int` constant of C."},
    CoreForm{"%define-const*", define_optional_constant, 1, 2,
             "(define-const* NAME [\"condition\"])",
             "Defines an `int` constant of C, or #f if C lacks it."},
    CoreForm{"%define-c-struct", define_c_struct, 1, 5,
             "(define-c-struct name [((member . type) ...) [release [(tag ...) [typedef?]]]])",
             "Defines the types, constructors and accessors of a C struct."},
    CoreForm{"%meta-info", add_options, 1, kMany, "(##meta-info cc-options \"option ...\")",
             "Keeps options for clang or the linker with the module."},
};

}  // namespace

CoreForms c_forms() { return kCForms; }

}  // namespace jird
