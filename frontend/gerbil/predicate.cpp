// `?`, which joins predicates.
#include <array>
#include <string_view>

#include "frontend/expand/forms/conditional.h"
#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr std::string_view kUsage =
    "(? predicate [value]) or (? predicate => receiver) or (? predicate :: filter [=> receiver])";

// What the procedure `(? predicate option ...)` does with its argument.
Node* expand_filter(Expander& x, const Form& form, Variable* subject) {
  const Builder make = x.at(form.syntax);
  Node* test = expand_test_of(x, form[0], subject);
  if (form.size() == 1) return test;
  const bool has_filter = is_tail_marker(x, form[1]);
  const bool has_receiver = x.is_keyword(form[form.size() - 2], kArrow);
  if (form.size() != 1 + (has_filter ? 2U : 0) + (has_receiver ? 2U : 0))
    x.reject_shape(form.syntax, kUsage);
  Variable* holds = make.variable("holds");
  Node* result = has_filter ? expand_call_on(x, form[2], subject) : make.reference(holds);
  if (has_receiver) {
    Variable* value = make.variable("value");
    result = make.let({{value, result}}, expand_call_on(x, form.operands.back(), value));
  }
  return make.let({{holds, test}},
                  make.branch(make.reference(holds), result, make.constant(JIRD_FALSE)));
}

Node* expand_predicate(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  Variable* subject = make.variable("value");
  if (form.size() != 2) return make.lambda({subject}, false, expand_filter(x, form, subject));
  Node* test = expand_test_of(x, form[0], subject);
  return make.let({{subject, x.expand(form[1])}}, test);
}

}  // namespace

constexpr CoreForm kPredicate{
    "?",    expand_predicate,
    1,      5,
    kUsage, "A predicate made of others with `and`, `or` and `not`, or its result for a value."};

Node* expand_call_on(Expander& x, Syntax* callee, Variable* subject) {
  const Environment::Scope scope(x.environment);
  Syntax* name = fresh_name(x, subject->name, callee);
  x.bind(name, subject);
  return x.expand(list_at(x, callee, std::array{callee, name}));
}

Node* expand_test_of(Expander& x, Syntax* predicate, Variable* subject) {
  const Builder make = x.at(predicate);
  const bool is_and = x.store.starts_with(predicate, "and");
  if (is_and || x.store.starts_with(predicate, "or")) {
    const auto parts = x.parse_list(predicate->cdr(), "a list of predicates");
    if (parts.empty()) return make.constant(jird_boolean(is_and));
    Chain chain(x, predicate);
    for (size_t i = 0; i + 1 < parts.size(); ++i) {
      Node* test = expand_test_of(x, parts[i], subject);
      if (is_and) {
        chain.require(parts[i], test);
      } else {
        chain.accept(parts[i], test);
      }
    }
    return chain.finish(expand_test_of(x, parts.back(), subject));
  }
  if (!x.store.starts_with(predicate, "not")) return expand_call_on(x, predicate, subject);
  const Expander::Nesting nesting(x, predicate);
  Syntax* negated = x.parse_list(predicate, "(not predicate)", 2, 2)[1];
  return make.call(PrimId::is_false, {expand_test_of(x, negated, subject)});
}

}  // namespace jird
