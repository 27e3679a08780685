// Local variables and loops.
#include <algorithm>
#include <array>
#include <deque>

#include "frontend/expand/body.h"
#include "frontend/expand/forms/lambda.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

struct Clause {
  Syntax* target;  // a name, or formals
  Syntax* value;
  Syntax* step;  // only in `do`, and optional
};
using Clauses = std::vector<Clause>;

Clauses parse_clauses(Expander& x, Syntax* list,
                      std::string_view expected = "a binding (name value)", size_t max_parts = 2) {
  Clauses clauses;
  for (Syntax* clause : x.parse_list(list, "a list of bindings")) {
    const auto parts = x.parse_list(clause, expected, 2, max_parts);
    clauses.push_back({parts[0], parts[1], parts.size() > 2 ? parts[2] : nullptr});
  }
  return clauses;
}

Nodes expand_values(Expander& x, const Clauses& clauses) {
  Nodes values;
  for (const Clause& clause : clauses) values.push_back(x.expand(clause.value));
  return values;
}

Variables bind_targets(Expander& x, const Clauses& clauses) {
  Variables variables;
  for (const Clause& clause : clauses) variables.push_back(x.bind_variable(clause.target));
  return variables;
}

// Scopes that close in the reverse order of opening.
class NestedScopes {
 public:
  explicit NestedScopes(Expander& x) : x_(x) {}
  ~NestedScopes() {
    while (!scopes_.empty()) scopes_.pop_back();
  }
  NestedScopes(const NestedScopes&) = delete;
  NestedScopes& operator=(const NestedScopes&) = delete;

  void open() { scopes_.emplace_back(x_.environment); }

 private:
  Expander& x_;
  std::deque<Environment::Scope> scopes_;
};

// Parallel variables get their locations after all the values are computed. That shows when a
// continuation enters a later value again, so an assigned variable waits in a temporary.
void postpone_if_assigned(const Builder& make, Variable*& variable, Steps& postponed) {
  if (!variable->assigned) return;
  Variable* temporary = make.variable(variable->name);
  postponed.push_back({variable, make.reference(temporary)});
  variable = temporary;
}

Node* make_loop(const Builder& make, Variable* loop, Variables params, Node* body, Nodes initial) {
  Node* procedure = named_after(loop, make.lambda(std::move(params), false, body));
  return make.letrec({{loop, procedure}}, make.call(make.reference(loop), std::move(initial)));
}

Node* expand_named_let(Expander& x, const Form& form) {
  const Clauses clauses = parse_clauses(x, form[1]);
  Nodes initial = expand_values(x, clauses);
  const Expander::Nesting nesting(x, form.syntax);
  const Environment::Scope loop_scope(x.environment);
  Variable* loop = x.bind_variable(form[0]);
  const Environment::Scope scope(x.environment);
  Variables params = bind_targets(x, clauses);
  Node* body = expand_body(x, form.from(2), form.syntax);
  return make_loop(x.at(form.syntax), loop, std::move(params), body, std::move(initial));
}

Node* expand_let(Expander& x, const Form& form) {
  if (form[0]->is_identifier()) return expand_named_let(x, form);
  const Clauses clauses = parse_clauses(x, form[0]);
  const Nodes values = expand_values(x, clauses);
  const Environment::Scope scope(x.environment);
  Variables variables = bind_targets(x, clauses);
  Node* body = expand_body(x, form.from(1), form.syntax);

  const Builder make = x.at(form.syntax);
  Steps steps;
  Steps postponed;
  for (size_t i = 0; i < variables.size(); ++i) {
    if (i + 1 < variables.size()) postpone_if_assigned(make, variables[i], postponed);
    steps.push_back({variables[i], named_after(variables[i], values[i])});
  }
  steps.insert(steps.end(), postponed.begin(), postponed.end());
  return make.let(std::move(steps), body);
}

Node* expand_let_star(Expander& x, const Form& form) {
  NestedScopes scopes(x);
  Steps steps;
  for (const Clause& clause : parse_clauses(x, form[0])) {
    Node* value = x.expand(clause.value);
    scopes.open();
    Variable* variable = x.bind_variable(clause.target);
    steps.push_back({variable, named_after(variable, value)});
  }
  return x.at(form.syntax).let(std::move(steps), expand_body(x, form.from(1), form.syntax));
}

Node* expand_letrec(Expander& x, const Form& form) {
  const Clauses clauses = parse_clauses(x, form[0]);
  const Environment::Scope scope(x.environment);
  const Variables variables = bind_targets(x, clauses);
  Steps steps;
  for (size_t i = 0; i < clauses.size(); ++i) {
    steps.push_back({variables[i], named_after(variables[i], x.expand(clauses[i].value))});
  }
  return x.at(form.syntax).letrec(std::move(steps), expand_body(x, form.from(1), form.syntax));
}

template <bool kSequential>
Node* expand_let_values(Expander& x, const Form& form) {
  struct Receiver {
    Variables params;
    bool has_rest;
  };
  const Clauses clauses = parse_clauses(x, form[0], "a binding (formals value)");
  Expander::Nesting nesting(x, form.syntax);
  NestedScopes scopes(x);
  Nodes values;
  std::vector<Receiver> receivers;
  Steps checks;
  const auto receive = [&](const Clause& clause) {
    if (kSequential || receivers.empty()) scopes.open();
    const Formals formals = parse_formals(x, clause.target);
    receivers.push_back({bind_formals(x, formals, checks), formals.has_rest});
  };
  for (const Clause& clause : clauses) {
    values.push_back(x.expand(clause.value));
    nesting.deepen(clause.target);
    if (kSequential) receive(clause);
  }
  if (!kSequential) std::ranges::for_each(clauses, receive);

  const Builder make = x.at(form.syntax);
  Node* body = make.let(std::move(checks), expand_body(x, form.from(1), form.syntax));
  Steps postponed;
  for (size_t i = 0; !kSequential && i + 1 < receivers.size(); ++i) {
    for (Variable*& param : receivers[i].params) postpone_if_assigned(make, param, postponed);
  }
  body = make.let(std::move(postponed), body);
  for (size_t i = clauses.size(); i-- > 0;) {
    const Builder at_clause = x.at(clauses[i].target);
    Node* receiver = at_clause.lambda(std::move(receivers[i].params), receivers[i].has_rest, body);
    body = at_clause.call(PrimId::apply_values, {receiver, values[i]});
  }
  return body;
}

Node* expand_do(Expander& x, const Form& form) {
  const Clauses clauses = parse_clauses(x, form[0], "a binding (name initial [step])", 3);
  const auto exit = x.parse_list(form[1], "an exit clause (test result ...)", 1);
  Nodes initial = expand_values(x, clauses);
  const Expander::Nesting nesting(x, form.syntax);
  const Environment::Scope scope(x.environment);
  Variables params = bind_targets(x, clauses);

  const Builder make = x.at(form.syntax);
  Nodes next;
  for (const Clause& clause : clauses) {
    next.push_back(x.expand(clause.step != nullptr ? clause.step : clause.target));
  }
  Node* test = x.expand(exit[0]);
  Node* result = x.expand_sequence(SyntaxList(exit).subspan(1), form[1]);
  Steps commands;
  for (Syntax* command : form.from(2)) commands.push_back({nullptr, x.expand(command)});

  Variable* loop = make.variable("do");
  Node* again = make.let(std::move(commands), make.call(make.reference(loop), std::move(next)));
  return make_loop(make, loop, std::move(params), make.branch(test, result, again),
                   std::move(initial));
}

constexpr size_t kMany = CoreForm::kMany;
constexpr std::array kForms{
    CoreForm{"let", expand_let, 2, kMany, "(let [name] ((name value) ...) body ...)"},
    CoreForm{"let*", expand_let_star, 2, kMany, "(let* ((name value) ...) body ...)"},
    CoreForm{"letrec", expand_letrec, 2, kMany, "(letrec ((name value) ...) body ...)"},
    CoreForm{"letrec*", expand_letrec, 2, kMany, "(letrec* ((name value) ...) body ...)"},
    CoreForm{"let-values", expand_let_values<false>, 2, kMany,
             "(let-values ((formals value) ...) body ...)"},
    CoreForm{"let*-values", expand_let_values<true>, 2, kMany,
             "(let*-values ((formals value) ...) body ...)"},
    CoreForm{"do", expand_do, 2, kMany,
             "(do ((name initial [step]) ...) (test result ...) command ...)"},
};

}  // namespace

CoreForms let_forms() { return kForms; }

}  // namespace jird
