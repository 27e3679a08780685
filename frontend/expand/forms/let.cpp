// Local variables and loops.
#include "frontend/expand/forms/let.h"

#include <array>
#include <utility>

#include "frontend/expand/forms/definition.h"
#include "frontend/expand/forms/lambda.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

LetClauses parse_clauses(Expander& x, Syntax* list,
                         std::string_view expected = "a binding (name value)",
                         size_t max_parts = 2) {
  LetClauses clauses;
  for (Syntax* clause : x.parse_list(list, "a list of bindings")) {
    const auto parts = x.parse_list(clause, expected, 2, max_parts);
    clauses.push_back({parts[0], parts[1], false, parts.size() > 2 ? parts[2] : nullptr});
  }
  return clauses;
}

Nodes expand_values(Expander& x, const LetClauses& clauses) {
  Nodes values;
  for (const LetClause& clause : clauses) values.push_back(x.expand(clause.value));
  return values;
}

Variables bind_targets(Expander& x, const LetClauses& clauses) {
  Variables variables;
  for (const LetClause& clause : clauses) variables.push_back(x.bind_variable(clause.target));
  return variables;
}

// The variables of one clause, and what they receive.
struct Receiver {
  const LetClause* clause;
  Node* value;
  Variables variables = {};
  bool has_rest = false;
};

void bind_receiver(Expander& x, Receiver& receiver, Steps& checks) {
  if (!receiver.clause->takes_values) {
    receiver.variables = {bind_local(x, receiver.clause->target)};
    named_after(receiver.variables[0], receiver.value);
    return;
  }
  const Formals formals = parse_formals(x, receiver.clause->target);
  receiver.variables = bind_formals(x, formals, checks);
  receiver.has_rest = formals.has_rest;
}

// Each clause that takes values nests the rest one level deeper.
Node* receive_all(Expander& x, const Builder& make, std::span<Receiver> receivers, Node* body) {
  while (!receivers.empty()) {
    size_t start = receivers.size();
    while (start > 0 && !receivers[start - 1].clause->takes_values) --start;
    if (start < receivers.size()) {
      Steps steps;
      for (const Receiver& one : receivers.subspan(start))
        steps.push_back({one.variables[0], one.value});
      body = make.let(std::move(steps), body);
    } else {
      Receiver& last = receivers[--start];
      const Builder at_clause = x.at(last.clause->target);
      Node* consumer = at_clause.lambda(std::move(last.variables), last.has_rest, body);
      body = at_clause.call(PrimId::apply_values, {consumer, last.value});
    }
    receivers = receivers.first(start);
  }
  return body;
}

// Parallel variables get their locations after all the values are computed. That shows when a
// continuation enters a later value again, so an assigned variable waits in a temporary.
void postpone_if_assigned(const Builder& make, Variable*& variable, Steps& postponed) {
  if (!variable->assigned) return;
  Variable* temporary = make.variable(variable->name);
  postponed.push_back({variable, make.reference(temporary)});
  variable = temporary;
}

Node* expand_named_let(Expander& x, const Form& form) {
  const LetClauses clauses = parse_clauses(x, form[1]);
  Nodes initial = expand_values(x, clauses);
  const Expander::Nesting nesting(x, form.syntax);
  const Environment::Scope loop_scope(x.environment);
  Variable* loop = x.bind_variable(form[0]);
  const Environment::Scope scope(x.environment);
  Variables params = bind_targets(x, clauses);
  Node* body = expand_body(x, form.from(2), form.syntax);
  const Builder make = x.at(form.syntax);
  return make_loop(make, loop, make.lambda(std::move(params), false, body), std::move(initial));
}

template <auto kBind>
Node* expand_bindings(Expander& x, const Form& form) {
  return kBind(x, parse_clauses(x, form[0]), form);
}

template <auto kBind>
Node* expand_values_bindings(Expander& x, const Form& form) {
  return kBind(x, parse_values_clauses(x, form[0]), form);
}

Node* expand_let(Expander& x, const Form& form) {
  if (form[0]->is_identifier()) return expand_named_let(x, form);
  return expand_bindings<bind_in_parallel>(x, form);
}

Node* expand_do(Expander& x, const Form& form) {
  const LetClauses clauses = parse_clauses(x, form[0], "a binding (name initial [step])", 3);
  const auto exit = x.parse_list(form[1], "an exit clause (test result ...)", 1);
  Nodes initial = expand_values(x, clauses);
  const Expander::Nesting nesting(x, form.syntax);
  const Environment::Scope scope(x.environment);
  Variables params = bind_targets(x, clauses);

  const Builder make = x.at(form.syntax);
  Nodes next;
  for (const LetClause& clause : clauses) {
    next.push_back(x.expand(clause.step != nullptr ? clause.step : clause.target));
  }
  Node* test = x.expand(exit[0]);
  Node* result = x.expand_sequence(SyntaxList(exit).subspan(1), form[1]);
  Steps commands;
  for (Syntax* command : form.from(2)) commands.push_back({nullptr, x.expand(command)});

  Variable* loop = make.variable("do");
  Node* again = make.let(std::move(commands), make.call(make.reference(loop), std::move(next)));
  Node* procedure = make.lambda(std::move(params), false, make.branch(test, result, again));
  return make_loop(make, loop, procedure, std::move(initial));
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
    CoreForm{"let-values", expand_values_bindings<bind_in_parallel>, 2, kMany,
             "(let-values ((formals value) ...) body ...)",
             "As `let`, with a name for each result of a value."},
    CoreForm{"let*-values", expand_values_bindings<bind_in_sequence>, 2, kMany,
             "(let*-values ((formals value) ...) body ...)",
             "As `let*`, with a name for each result of a value."},
    CoreForm{"do", expand_do, 2, kMany,
             "(do ((name initial [step]) ...) (test result ...) command ...)",
             "Runs the commands and steps the variables until the test holds, and then gives the "
             "results."},
};

// A clause that takes several values puts what follows it in a procedure.
void count_level(Expander& x, const LetClause& clause, std::optional<Expander::Nesting>& nesting) {
  if (!clause.takes_values) return;
  if (nesting) {
    nesting->deepen(clause.target);
  } else {
    nesting.emplace(x, clause.target);
  }
}

}  // namespace

LetClauses parse_values_clauses(Expander& x, Syntax* list) {
  LetClauses clauses = parse_clauses(x, list, "a binding (formals value)");
  for (LetClause& clause : clauses) clause.takes_values = true;
  return clauses;
}

Node* bind_in_parallel(Expander& x, const LetClauses& clauses, const Form& form) {
  std::optional<Expander::Nesting> nesting;
  std::vector<Receiver> receivers;
  for (const LetClause& clause : clauses) {
    receivers.push_back({&clause, x.expand(clause.value)});
    count_level(x, clause, nesting);
  }
  const Environment::Scope scope(x.environment);
  Steps checks;
  for (Receiver& receiver : receivers) bind_receiver(x, receiver, checks);

  const Builder make = x.at(form.syntax);
  Node* body = make.let(std::move(checks), expand_body(x, form.from(1), form.syntax));
  Steps postponed;
  for (size_t i = 0; i + 1 < receivers.size(); ++i) {
    for (Variable*& variable : receivers[i].variables)
      postpone_if_assigned(make, variable, postponed);
  }
  return receive_all(x, make, receivers, make.let(std::move(postponed), body));
}

Node* bind_in_sequence(Expander& x, const LetClauses& clauses, const Form& form) {
  std::optional<Expander::Nesting> nesting;
  NestedScopes scopes(x);
  std::vector<Receiver> receivers;
  Steps checks;
  for (const LetClause& clause : clauses) {
    receivers.push_back({&clause, x.expand(clause.value)});
    count_level(x, clause, nesting);
    scopes.open();
    bind_receiver(x, receivers.back(), checks);
  }
  const Builder make = x.at(form.syntax);
  Node* body = make.let(std::move(checks), expand_body(x, form.from(1), form.syntax));
  return receive_all(x, make, receivers, body);
}

Node* bind_recursively(Expander& x, const LetClauses& clauses, const Form& form) {
  const Environment::Scope scope(x.environment);
  std::vector<Variables> variables;
  for (const LetClause& clause : clauses) {
    variables.emplace_back();
    for (Syntax* id :
         clause.takes_values ? parse_formals(x, clause.target).items : std::vector{clause.target}) {
      variables.back().push_back(bind_local(x, id));
    }
  }
  Steps steps;
  for (size_t i = 0; i < clauses.size(); ++i) {
    Node* value = x.expand(clauses[i].value);
    if (!clauses[i].takes_values) {
      steps.push_back({variables[i][0], named_after(variables[i][0], value)});
      continue;
    }
    const Builder make = x.at(clauses[i].target);
    Variable* all = make.variable("values");
    steps.push_back(
        {all, gather_values(make, value, variables[i].size(), !clauses[i].target->is_list())});
    for (size_t k = 0; k < variables[i].size(); ++k) {
      steps.push_back({variables[i][k], gathered_value(make, all, k)});
    }
  }
  return x.at(form.syntax).letrec(std::move(steps), expand_body(x, form.from(1), form.syntax));
}

Node* make_loop(const Builder& make, Variable* loop, Node* procedure, Nodes initial) {
  return make.letrec({{loop, named_after(loop, procedure)}},
                     make.call(make.reference(loop), std::move(initial)));
}

CoreForms let_forms() { return kLetForms; }

}  // namespace jird
