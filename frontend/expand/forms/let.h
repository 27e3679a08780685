// What the binding forms of R7RS and of Gerbil share.
#pragma once

#include <deque>
#include <vector>

#include "frontend/expand/body.h"

namespace jird {

struct LetClause {
  Syntax* target;  // a name, or formals if it `takes_values`
  Syntax* value;
  bool takes_values = false;
  Syntax* step = nullptr;  // only in `do`, and optional
};
using LetClauses = std::vector<LetClause>;

LetClauses parse_values_clauses(Expander& x, Syntax* list);

// The body is the operands of `form` after the first.
ast::Node* bind_in_parallel(Expander& x, const LetClauses& clauses, const Form& form);
ast::Node* bind_in_sequence(Expander& x, const LetClauses& clauses, const Form& form);
ast::Node* bind_recursively(Expander& x, const LetClauses& clauses, const Form& form);

ast::Node* make_loop(const Builder& make, ast::Variable* loop, ast::Node* procedure, Nodes initial);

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

}  // namespace jird
