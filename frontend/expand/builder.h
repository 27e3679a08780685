// Makes the nodes and variables of a program.
#pragma once

#include <utility>

#include "frontend/ast.h"

namespace jird {

using Nodes = std::vector<ast::Node*>;
using Variables = std::vector<ast::Variable*>;
using Steps = std::vector<ast::Binding>;

// Everything that one builder makes has the same span.
class Builder {
 public:
  Builder(ast::Store& store, Datums& datums, Span span)
      : store_(store), datums_(datums), span_(span) {}

  [[nodiscard]] ast::Variable* variable(std::string name) const;

  [[nodiscard]] ast::Node* constant(Value value) const;
  [[nodiscard]] ast::Node* unspecified() const { return constant(JIRD_VOID); }
  [[nodiscard]] ast::Node* reference(ast::Variable* variable) const;
  [[nodiscard]] ast::Node* primitive(PrimId prim) const;
  [[nodiscard]] ast::Node* assign(ast::Variable* variable, ast::Node* value) const;
  [[nodiscard]] ast::Node* branch(ast::Node* test, ast::Node* yes, ast::Node* no) const;
  [[nodiscard]] ast::Node* lambda(Variables params, bool has_rest, ast::Node* body) const;
  [[nodiscard]] ast::Node* case_lambda(Nodes clauses) const;
  [[nodiscard]] ast::Node* call(ast::Node* callee, Nodes args) const;
  [[nodiscard]] ast::Node* call(PrimId prim, Nodes args) const;
  [[nodiscard]] ast::Node* check(ast::Variable* variable, TypeBits type) const;
  // Without steps, these give the body itself.
  [[nodiscard]] ast::Node* let(Steps steps, ast::Node* body) const;
  [[nodiscard]] ast::Node* letrec(Steps steps, ast::Node* body) const;

  // Returns the node, or one around it if it has a claim already.
  ast::Node* claim(ast::Claim::Kind kind, StaticType type, ast::Node* claimed,
                   const ast::Variable* subject = nullptr) const;
  [[nodiscard]] ast::Signature* signature(ast::Signature parts) const;

 private:
  template <typename Form>
  ast::Node* node(Form form) const;

  ast::Store& store_;
  Datums& datums_;
  Span span_;
};

// The checkers know these two by name. The space keeps them apart from a program's names.

// The name of the variable in `(let ((body (lambda ...))) entry)`, which is one procedure.
constexpr std::string_view kSharedBody = "%shared body";

// The name of the variable that holds an operand of `or`, which gives it unless it is #f.
constexpr std::string_view kAcceptedValue = "%accepted value";

// Returns `value`. If it is a procedure without a name, it takes the variable's.
ast::Node* named_after(const ast::Variable* variable, ast::Node* value);

}  // namespace jird
