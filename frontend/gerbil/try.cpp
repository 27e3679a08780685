// (try body ... (catch ...) ... (finally form ...))
#include <array>
#include <string_view>

#include "frontend/expand/body.h"
#include "frontend/expand/forms/conditional.h"
#include "frontend/expand/forms/lambda.h"
#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<> kNoBody{"malformed-form", "`try` needs a body before its clauses"};
constexpr SourceError<> kFinallyNotLast{"malformed-form", "the `finally` clause must be the last"};

constexpr std::string_view kCatchUsage =
    "(catch (predicate name) body ...), (catch (name) body ...), (catch _ body ...) or "
    "(catch predicate => receiver)";

Node* expand_try(Expander& x, const Form& form);

constexpr std::array kTryForms{
    CoreForm{.name = "catch",
             .usage = "(catch (predicate name) body ...) or (catch (name) body ...)",
             .doc = "A clause of `try`, which runs once the body is left."},
    CoreForm{.name = "finally",
             .usage = "(finally form ...)",
             .doc = "A clause of `try`, which runs however the body is left."},
    CoreForm{"try", expand_try, 1, kMany, "(try body ... (catch ...) ... [(finally form ...)])",
             "Runs the body, and the first `catch` clause that accepts what it raises."},
};
constexpr const CoreForm& kCatch = kTryForms[0];
constexpr const CoreForm& kFinally = kTryForms[1];

bool is_clause(Expander& x, Syntax* syntax, const CoreForm& keyword) {
  return syntax->is_pair() && x.is_keyword(syntax->car(), keyword);
}

Node* expand_optional_body(Expander& x, SyntaxList forms, Syntax* owner) {
  return forms.empty() ? x.at(owner).unspecified() : expand_body(x, forms, owner);
}

void add_catch(Expander& x, Syntax* clause, Variable* raised, Chain& chain) {
  const Builder make = x.at(clause);
  const auto parts = x.parse_list(clause, kCatchUsage, 2);
  if (parts.size() == 4 && x.is_keyword(parts[2], kArrow)) {
    Variable* holds = make.variable("holds");
    Node* test = expand_test_of(x, parts[1], raised);
    chain.add(clause, test, expand_call_on(x, parts[3], holds), holds);
    return;
  }
  const auto head = x.store.is_spelled(parts[1], "_")
                        ? std::vector{parts[1]}
                        : x.parse_list(parts[1], "`(predicate name)`, `(name)` or `_`", 1, 2);
  Node* test = head.size() == 2 ? expand_test_of(x, head[0], raised) : make.constant(JIRD_TRUE);
  const Environment::Scope scope(x.environment);
  Variable* name = bind_local(x, head.back());
  Node* body = expand_optional_body(x, SyntaxList(parts).subspan(2), clause);
  chain.add(clause, test, make.let({{name, make.reference(raised)}}, body));
}

// The clauses run after the body is left, and what none accepts is raised again from there.
Node* add_catches(Expander& x, Node* body, SyntaxList clauses, Syntax* owner) {
  const Builder make = x.at(owner);
  const auto library = [&](std::string_view name) {
    return x.expand(x.library_name("gerbil/core/exceptions", name, owner));
  };
  Variable* raised = make.variable("raised");
  Chain chain(x, owner);
  for (Syntax* clause : clauses) {
    if (is_clause(x, clause, kFinally)) x.reject(kFinallyNotLast, clause);
    if (!is_clause(x, clause, kCatch)) x.reject_shape(clause, "a `catch` or `finally` clause");
    Expander::attempt([&] { add_catch(x, clause, raised, chain); });
  }
  Node* choice = chain.finish(make.call(library("raise"), {make.reference(raised)}));
  return make.call(library("with-catch"),
                   {make.lambda({raised}, false, choice), make.lambda({}, false, body)});
}

Node* add_finally(Expander& x, Node* body, Syntax* clause) {
  const Builder make = x.at(clause);
  Node* cleanup = expand_optional_body(x, x.parse_list(clause->cdr(), "a list of forms"), clause);
  Node* protect = x.expand(x.library_name("gerbil/core/protect", "with-unwind-protect", clause));
  return make.call(protect, {make.lambda({}, false, body), make.lambda({}, false, cleanup)});
}

Node* expand_try(Expander& x, const Form& form) {
  size_t body_size = 0;
  while (body_size < form.size() && !is_clause(x, form[body_size], kCatch) &&
         !is_clause(x, form[body_size], kFinally)) {
    ++body_size;
  }
  if (body_size == 0) x.reject(kNoBody, form.syntax);
  const bool has_finally = is_clause(x, form.operands.back(), kFinally);
  const SyntaxList catches =
      form.from(body_size).first(form.size() - body_size - (has_finally ? 1 : 0));

  Node* body = expand_body(x, form.from(0).first(body_size), form.syntax);
  if (!catches.empty()) body = add_catches(x, body, catches, form.syntax);
  return has_finally ? add_finally(x, body, form.operands.back()) : body;
}

}  // namespace

CoreForms try_forms() { return kTryForms; }

}  // namespace jird
