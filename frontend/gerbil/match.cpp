// `match`, `match*`, `with` and `with*`.
#include <array>
#include <utility>
#include <vector>

#include "frontend/expand/forms/conditional.h"
#include "frontend/expand/forms/let.h"
#include "frontend/gerbil/forms.h"
#include "frontend/gerbil/pattern.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

// The values to match, each in a variable.
struct Subjects {
  Variables variables;
  Steps steps;

  void add(Expander& x, Syntax* value) {
    steps.push_back({variables.emplace_back(x.at(value).variable("subject")), x.expand(value)});
  }
};

Node* raise_no_match(Expander& x, const Syntax* where, const Variables& subjects) {
  const Builder make = x.at(where);
  Nodes irritants;
  for (Variable* subject : subjects) irritants.push_back(make.reference(subject));
  Node* message = make.constant(make_string(x.datums.vm(), "No clause matching"));
  Node* error =
      make.call(PrimId::make_error, {message, make.call(PrimId::list, std::move(irritants))});
  return make.call(PrimId::raise, {error});
}

// Collects clauses over the same subjects.
class Matcher {
 public:
  Matcher(Expander& x, Syntax* form, Variables subjects)
      : x_(x), form_(form), subjects_(std::move(subjects)), nesting_(x, form) {}

  void add(SyntaxList patterns, SyntaxList body, Syntax* clause) {
    const Environment::Scope scope(x_.environment);
    PatternCompiler compiler(x_, nesting_, clauses_.empty() ? nullptr : &clauses_.back().steps);
    for (size_t i = 0; i < patterns.size(); ++i) compiler.match(patterns[i], subjects_[i]);
    clauses_.push_back(compiler.finish(expand_body(x_, body, clause)));
  }

  Node* finish() {
    return join_clauses(x_.at(form_), clauses_, raise_no_match(x_, form_, subjects_));
  }

 private:
  Expander& x_;
  Syntax* form_;
  Variables subjects_;
  Expander::Nesting nesting_;
  std::vector<MatchClause> clauses_;
};

// The clauses follow the first operand. With `has_rows`, each starts with a list of patterns.
Node* expand_match_clauses(Expander& x, const Form& form, const Variables& subjects,
                           bool has_rows) {
  Matcher matcher(x, form.syntax, subjects);
  for (size_t i = 1; i < form.size(); ++i) {
    Expander::attempt([&] {
      const auto parts = x.parse_list(form[i], "a clause (pattern body ...)", 2);
      std::vector<Syntax*> patterns;
      if (!is_else_clause(x, form, i)) {
        patterns = has_rows ? x.parse_list(parts[0], "a list of one pattern for each value",
                                           subjects.size(), subjects.size())
                            : std::vector{parts[0]};
      }
      matcher.add(patterns, SyntaxList(parts).subspan(1), form[i]);
    });
  }
  return matcher.finish();
}

Node* expand_match(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  const bool takes_all = x.is_keyword(form[0], kRestSlot);
  if (takes_all || x.is_keyword(form[0], kSlot)) {
    Variable* subject = make.variable("subject");
    return make.lambda({subject}, takes_all, expand_match_clauses(x, form, {subject}, false));
  }
  Subjects subject;
  subject.add(x, form[0]);
  return make.let(subject.steps, expand_match_clauses(x, form, subject.variables, false));
}

Node* expand_match_several(Expander& x, const Form& form) {
  Subjects subjects;
  for (Syntax* value : x.parse_list(form[0], "a list of expressions")) subjects.add(x, value);
  return x.at(form.syntax)
      .let(subjects.steps, expand_match_clauses(x, form, subjects.variables, true));
}

LetClauses parse_pattern_bindings(Expander& x, Syntax* list) {
  if (list->is_list() && list->length() == 2 && PatternCompiler::is_pattern(x, list->car())) {
    return {{list->car(), list->cdr()->car()}};
  }
  LetClauses clauses;
  for (Syntax* binding : x.parse_list(list, "a binding or a list of bindings")) {
    const auto parts = x.parse_list(binding, "a binding (pattern value)", 2, 2);
    clauses.push_back({parts[0], parts[1]});
  }
  return clauses;
}

Node* expand_with(Expander& x, const Form& form) {
  Subjects subjects;
  std::vector<Syntax*> patterns;
  for (const LetClause& clause : parse_pattern_bindings(x, form[0])) {
    patterns.push_back(clause.target);
    subjects.add(x, clause.value);
  }
  Matcher matcher(x, form.syntax, subjects.variables);
  matcher.add(patterns, form.from(1), form.syntax);
  return x.at(form.syntax).let(subjects.steps, matcher.finish());
}

Node* expand_with_in_sequence(Expander& x, const Form& form) {
  const LetClauses bindings = parse_pattern_bindings(x, form[0]);
  Expander::Nesting nesting(x, form.syntax);
  NestedScopes scopes(x);
  Subjects subjects;
  std::vector<MatchClause> clauses;
  for (const LetClause& binding : bindings) {
    subjects.add(x, binding.value);
    scopes.open();
    PatternCompiler compiler(x, nesting);
    compiler.match(binding.target, subjects.variables.back());
    clauses.push_back(compiler.finish(nullptr));
  }
  Node* body = expand_body(x, form.from(1), form.syntax);
  for (size_t i = bindings.size(); i-- > 0;) {
    const Builder make = x.at(bindings[i].target);
    clauses[i].body = body;
    Node* otherwise = raise_no_match(x, bindings[i].target, {subjects.variables[i]});
    body = make.let({subjects.steps[i]}, join_clauses(make, {&clauses[i], 1}, otherwise));
  }
  return body;
}

constexpr std::array kMatchForms{
    CoreForm{
        "match", expand_match, 1, kMany, "(match value (pattern body ...) ...)",
        "Runs the first clause whose pattern fits the value, and raises an error if none does."},
    CoreForm{"match*", expand_match_several, 1, kMany,
             "(match* (value ...) ((pattern ...) body ...) ...)",
             "As `match`, for several values."},
    CoreForm{"with", expand_with, 2, kMany, "(with ((pattern value) ...) body ...)",
             "As `let`, with a pattern of `match` for each value."},
    CoreForm{"with*", expand_with_in_sequence, 2, kMany, "(with* ((pattern value) ...) body ...)",
             "As `let*`, with a pattern of `match` for each value."},
};

}  // namespace

CoreForms match_forms() { return kMatchForms; }

}  // namespace jird
