// What the forms that choose share.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// Tests in order, each the alternative of the one before.
class Chain {
 public:
  Chain(Expander& x, const Syntax* form) : x_(x), nesting_(x, form) {}
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;

  // With `tested`, the value of the test is in that variable for the consequent.
  void add(const Syntax* where, ast::Node* test, ast::Node* consequent,
           ast::Variable* tested = nullptr);
  // Gives #f if the test does, and otherwise goes on.
  void require(const Syntax* where, ast::Node* test);
  // Gives the value of the test, unless it is #f.
  void accept(const Syntax* where, ast::Node* test);
  ast::Node* finish(ast::Node* otherwise);

 private:
  void link(const Syntax* where, ast::Node* node, ast::Node** open_end);

  Expander& x_;
  Expander::Nesting nesting_;
  ast::Node* first_ = nullptr;
  ast::Node** open_end_ = &first_;
};

// Whether the variable is `equal?` to a datum, by the cheapest test that decides it.
ast::Node* equals_datum(Expander& x, ast::Variable* variable, Syntax* datum);

// Whether the clause at `index`, a pair, starts with `else`. It rejects one that is not the last.
bool is_else_clause(Expander& x, const Form& form, size_t index);

// Their branches may hold definitions, and `case` compares by `equal?`.
CoreForms gerbil_conditional_forms();

}  // namespace jird
