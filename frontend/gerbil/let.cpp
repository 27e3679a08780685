// Gerbil's `let` and its kin. A binding is `(name value)` or `((values name ...) value)`, and a
// single one needs no list around it.
#include "frontend/expand/forms/let.h"

#include <array>
#include <utility>
#include <vector>

#include "frontend/classes/annotation.h"
#include "frontend/gerbil/forms.h"
#include "frontend/gerbil/procedure.h"

namespace jird {
namespace {

using ast::Node;

bool names_values(Expander& x, Syntax* target) {
  if (!x.store.starts_with(target, "values")) return false;
  for (const Syntax* item : target->items()) {
    if (!item->is_identifier()) return false;
  }
  return true;
}

LetClause parse_binding(Expander& x, Syntax* binding) {
  const auto parts = x.parse_list(binding, "a binding (name value)", 2, 2);
  if (names_values(x, parts[0])) return {parts[0]->cdr(), parts[1], true};
  return {parts[0], parts[1]};
}

LetClauses parse_bindings(Expander& x, Syntax* list) {
  if (is_one_binding(x, list)) return {parse_binding(x, list)};
  LetClauses clauses;
  for (Syntax* binding : x.parse_list(list, "a binding or a list of bindings")) {
    clauses.push_back(parse_binding(x, binding));
  }
  return clauses;
}

template <auto kBind>
Node* expand_bindings(Expander& x, const Form& form) {
  return kBind(x, parse_bindings(x, form[0]), form);
}

Node* expand_letrec_values(Expander& x, const Form& form) {
  return bind_recursively(x, parse_values_clauses(x, form[0]), form);
}

// (name initial contract ...) or ((name contract ...) initial)
Parameter parse_loop_variable(Expander& x, Syntax* binding, SyntaxList parts) {
  std::vector<Syntax*> annotated =
      parts[0]->is_pair() ? x.parse_list(parts[0], "a name", 2) : std::vector{parts[0]};
  annotated.insert(annotated.end(), parts.begin() + 2, parts.end());
  if (annotated.size() > 1 && !starts_contract(x, annotated[1]))
    x.reject_shape(binding, "a binding (name value)");
  return {Parameter::Kind::Required, annotated[0], {annotated.begin() + 1, annotated.end()}};
}

Node* expand_named_let(Expander& x, const Form& form) {
  Parameters parameters;
  Nodes initial;
  const bool is_single =
      form[1]->is_list() && form[1]->is_pair() && form[1]->car()->is_identifier();
  for (Syntax* binding : is_single ? std::vector{form[1]} : form[1]->items()) {
    const auto parts = x.parse_list(binding, "a binding (name value)", 2);
    parameters.push_back(parse_loop_variable(x, binding, parts));
    initial.push_back(x.expand(parts[1]));
  }
  if (!form[1]->is_list()) {
    if (!form[1]->is_pair()) x.reject_shape(form[1], "a list of bindings");
    parameters.push_back({Parameter::Kind::Rest, form[1]->tail()});
  }
  const Environment::Scope scope(x.environment);
  ast::Variable* loop = x.bind_variable(form[0]);
  Node* procedure = expand_gerbil_procedure(x, parameters, form.from(2), form.syntax);
  return make_loop(x.at(form.syntax), loop, procedure, std::move(initial));
}

Node* expand_let(Expander& x, const Form& form) {
  if (form[0]->is_identifier()) return expand_named_let(x, form);
  return expand_bindings<bind_in_parallel>(x, form);
}

constexpr std::array kLetForms{
    CoreForm{"let", expand_let, 2, kMany, "(let [name] ((name value) ...) body ...)",
             "Binds names to values that do not see them. With a name, the body can call itself."},
    CoreForm{"let*", expand_bindings<bind_in_sequence>, 2, kMany,
             "(let* ((name value) ...) body ...)",
             "Binds names in order, so that each value sees the earlier ones."},
    CoreForm{"letrec", expand_bindings<bind_recursively>, 2, kMany,
             "(letrec ((name value) ...) body ...)",
             "Binds names whose values, usually procedures, may refer to each other."},
    CoreForm{"letrec*", expand_bindings<bind_recursively>, 2, kMany,
             "(letrec* ((name value) ...) body ...)",
             "As `letrec`, with the values computed and bound in order."},
    CoreForm{"letrec-values", expand_letrec_values, 2, kMany,
             "(letrec-values ((formals value) ...) body ...)",
             "As `letrec`, with a name for each result of a value."},
    CoreForm{"letrec*-values", expand_letrec_values, 2, kMany,
             "(letrec*-values ((formals value) ...) body ...)",
             "As `letrec*`, with a name for each result of a value."},
};

}  // namespace

bool is_one_binding(Expander& x, Syntax* list) {
  return list->is_list() && list->length() == 2 &&
         (list->car()->is_identifier() || names_values(x, list->car()));
}

CoreForms gerbil_let_forms() { return kLetForms; }

}  // namespace jird
