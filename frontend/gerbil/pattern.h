// Turns the patterns of one clause into steps, and binds their variables in the innermost scope.
#pragma once

#include <utility>
#include <vector>

#include "frontend/gerbil/match_code.h"

namespace jird {

class PatternCompiler {
 public:
  // The code ends up as deep as its steps are many, which `nesting` counts.
  PatternCompiler(Expander& x, Expander::Nesting& nesting, const MatchSteps* previous = nullptr)
      : x_(x), nesting_(nesting), previous_(previous) {}

  // Whether it could be a pattern, as opposed to a list of bindings.
  static bool is_pattern(Expander& x, Syntax* syntax);

  void match(Syntax* pattern, ast::Variable* subject);
  MatchClause finish(ast::Node* body);

 private:
  using Key = MatchStep::Key;
  using Bound = std::pair<Syntax*, ast::Variable*>;
  using Matcher = void (PatternCompiler::*)(Syntax*, ast::Variable*);
  struct Operator;
  // A pattern with variables of its own, to be run apart from the row of steps.
  struct Part {
    MatchSteps steps;
    std::vector<Bound> bound;
  };

  static const Operator* find_operator(Expander& x, Syntax* head);

  // pattern.cpp: steps.
  void add(const Syntax* where, MatchStep step);
  void require(const Syntax* where, ast::Node* test, Key key = {});
  ast::Variable* compute(const Syntax* where, ast::Node* value, Key key = {});
  void require_type(const Syntax* where, PrimId predicate, ast::Variable* subject);
  ast::Variable* select(const Syntax* where, PrimId accessor, ast::Variable* subject);
  void bind(Syntax* id, ast::Variable* variable);
  void flush_bindings();

  // pattern_data.cpp: the patterns that take data apart.
  void match_literal(Syntax* datum, ast::Variable* subject);
  void match_field(Syntax* pattern, PrimId accessor, ast::Variable* subject,
                   Matcher matcher = &PatternCompiler::match);
  bool match_instance(Syntax* pattern, ast::Variable* subject);
  void match_items(Syntax* items, ast::Variable* subject);
  void match_elements(Syntax* items, ast::Variable* subject, Matcher matcher);
  void match_content(Syntax* pattern, ast::Variable* subject);
  void match_template(Syntax* datum, ast::Variable* subject);

  void match_brackets(Syntax* pattern, ast::Variable* subject);
  void match_pairs(Syntax* pattern, ast::Variable* subject);
  void match_box(Syntax* pattern, ast::Variable* subject);
  void match_vector(Syntax* pattern, ast::Variable* subject);
  void match_values(Syntax* pattern, ast::Variable* subject);
  void match_quote(Syntax* pattern, ast::Variable* subject);
  void match_quasiquote(Syntax* pattern, ast::Variable* subject);

  // pattern_control.cpp: the patterns that compute, choose and loop.
  Part compile_apart(Syntax* pattern, ast::Variable* subject);
  ast::Variable* match_repeated(Syntax* pattern, Syntax* following, ast::Variable* subject);

  void match_test(Syntax* pattern, ast::Variable* subject);
  void match_equal(Syntax* pattern, ast::Variable* subject);
  void match_applied(Syntax* pattern, ast::Variable* subject);
  void match_all(Syntax* pattern, ast::Variable* subject);
  void match_any(Syntax* pattern, ast::Variable* subject);
  void match_negated(Syntax* pattern, ast::Variable* subject);

  Expander& x_;
  Expander::Nesting& nesting_;
  const MatchSteps* previous_;
  MatchSteps steps_;
  size_t shared_count_ = 0;
  std::vector<Bound> bound_;
  // Variables get their values as late as they can, so that they do not end the shared steps.
  Steps unbound_;
};

}  // namespace jird
