// A sequence of definitions and expressions: a procedure's body, or the top level of a module.
//
// `add` expands each form only far enough to see what it defines. Values are expanded by `finish`,
// when every name of the body is known.
#pragma once

#include <functional>
#include <optional>

#include "frontend/expand/expander.h"

namespace jird {

class Body {
 public:
  using Deferred = std::function<ast::Node*()>;

  // Defines in the innermost scope.
  explicit Body(Expander& x) : x_(x), is_top_level_(x.environment.here().depth == 0) {}

  void add(Syntax* form);
  Steps finish();
  // Gives the names that it defined in an open module their earlier meanings again.
  void undo(Module& module);

  // For the forms that define. `define` returns the variable.
  ast::Variable* define(Syntax* id, Deferred value);
  ast::Variable* define_hidden(std::string name, const Syntax* where, Deferred value);
  void define_keyword(Syntax* id, Meaning meaning);
  void add_effect(Deferred effect, ast::Variable* serves = nullptr);

  [[nodiscard]] bool has_definitions() const { return has_definitions_; }
  [[nodiscard]] bool ends_in_definition() const { return ends_in_definition_; }
  [[nodiscard]] bool has_errors() const { return has_errors_; }

 private:
  struct Item {
    Syntax* source;           // what was passed to `add`
    ast::Variable* variable;  // or null
    Deferred value;           // gives null if there is nothing to run
    ast::Variable* serves = nullptr;
  };

  void add_one(Syntax* form, std::vector<Syntax*>& unread);
  const Binding* find_redefined(const Syntax* id);
  void remember(const Syntax* id);
  void bind(Syntax* id, Meaning meaning);
  ast::Variable* add_variable(ast::Variable* variable, Deferred value);

  Expander& x_;
  bool is_top_level_;
  bool has_definitions_ = false;
  bool ends_in_definition_ = true;
  bool has_errors_ = false;
  Syntax* source_ = nullptr;
  std::vector<Item> items_;
  // What top-level names meant before they were defined again, in order.
  std::vector<std::pair<const Name*, Binding>> replaced_;
  // The same for every definition of an open module; a name may have meant nothing.
  std::vector<std::pair<const Name*, std::optional<Binding>>> history_;
};

// Expands a body in a scope of its own.
ast::Node* expand_body(Expander& x, SyntaxList forms, Syntax* owner);

}  // namespace jird
