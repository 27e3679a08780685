// The forms that bind keywords.
#include <array>

#include "frontend/expand/body.h"
#include "frontend/macros/tables.h"
#include "frontend/macros/transformer.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kSyntaxError{"syntax-error", "{}"};

using Transformer = Meaning (*)(Expander&, Syntax*, Context);

template <Transformer kExpandTransformer>
void define_syntax(Expander& x, const Form& form, Body& body) {
  body.define_keyword(form[0], kExpandTransformer(x, form[1], x.environment.here()));
}

template <Transformer kExpandTransformer, bool kRecursive>
Node* expand_let_syntax(Expander& x, const Form& form) {
  const Context outer = x.environment.here();
  const Environment::Scope scope(x.environment);
  const Context definition = kRecursive ? x.environment.here() : outer;
  std::vector<std::pair<Syntax*, Meaning>> keywords;
  for (Syntax* binding : x.parse_list(form[0], "a list of bindings")) {
    const auto parts = x.parse_list(binding, "a binding (keyword transformer)", 2, 2);
    keywords.emplace_back(parts[0], kExpandTransformer(x, parts[1], definition));
  }
  for (const auto& [id, meaning] : keywords) x.bind(id, meaning);
  return expand_body(x, form.from(1), form.syntax);
}

// The fault is in the macro's use, and not in the template that says so.
std::vector<Syntax*> raise_syntax_error(Expander& x, const Form& form) {
  std::string message = x.parse_string(form[0], "a message in a string");
  for (Syntax* irritant : form.from(1)) message += " " + x.store.describe(irritant);
  x.reject(kSyntaxError, first_use(form.syntax), message);
}

template <Transformer kExpand>
constexpr std::array kMacroForms{
    CoreForm{"define-syntax", define_syntax<kExpand>, 2, 2, "(define-syntax keyword transformer)",
             "Defines a macro."},
    CoreForm{"let-syntax", expand_let_syntax<kExpand, false>, 2, kMany,
             "(let-syntax ((keyword transformer) ...) body ...)", "Binds macros for the body."},
    CoreForm{"letrec-syntax", expand_let_syntax<kExpand, true>, 2, kMany,
             "(letrec-syntax ((keyword transformer) ...) body ...)",
             "Binds macros that may use each other."},
    CoreForm{"syntax-error", raise_syntax_error, 1, kMany, "(syntax-error message irritant ...)",
             "Reports an error when it is expanded."},
};

}  // namespace

CoreForms macro_forms() { return kMacroForms<expand_r7rs_transformer>; }
CoreForms gerbil_macro_forms() { return kMacroForms<expand_gerbil_transformer>; }

}  // namespace jird
