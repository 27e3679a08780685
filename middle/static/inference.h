// Static types, in one walk. They come from literals, annotations, constructors, signatures and
// initializers, and from tests of stable variables. They may be false, so they remove no check.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "frontend/typed/questions.h"
#include "middle/static/builtins.h"
#include "middle/static/cells.h"
#include "middle/static/definitions.h"

namespace jird::statics {

// A node that its types may get rejected: one with a claim, or a call.
struct Obligation {
  ast::Node* node;
  Cell subject;  // the claimed value, or the annotated variable that is called
  bool expects_failure;
  const ast::Signature* signature = nullptr;
  std::vector<Cell> arguments = {};
};

class Inference {
 public:
  Inference(Lattice& lattice, Builtins& builtins, const Definitions& definitions,
            const Questions& questions);

  [[nodiscard]] const std::vector<Obligation>& claims() const { return claims_; }
  [[nodiscard]] const std::vector<Obligation>& calls() const { return calls_; }
  [[nodiscard]] Estimate operator[](Cell cell) const { return cells_[cell]; }

  Estimate type_of(const ast::Variable& variable) { return cells_[cell_of(variable)]; }
  // Of a Lambda or a CaseLambda.
  Estimate result_of(const ast::Node& procedure) { return cells_[result_cell(procedure)]; }
  // The type that it tests for, if it is a type predicate.
  std::optional<TypeId> tested_by(const Callee& callee, size_t depth = 0);

 private:
  // What a test says of one variable.
  struct Test {
    const ast::Variable* subject = nullptr;
    Filter if_true = {};
    Filter if_false = {};
  };

  Cell& cell_of(const ast::Variable& variable);
  Cell result_cell(const ast::Node& procedure);
  Test test_of(const ast::Node& condition, size_t depth = 0);

  // Each passes the type of the value to the cell `to`.
  void visit(ast::Node& node, Cell to);
  void visit_form(ast::Node& node, Cell to);
  void visit_choice(const ast::If& choice, Cell to);
  void visit_branch(ast::Node& node, Cell to, const ast::Variable* subject, Filter filter);
  void visit_scope(const ast::Scope& scope, Cell to);
  void visit_procedure(const ast::Node& node);
  void visit_call(ast::Node& node, Cell to);
  void pass_result(const Callee& callee, const ast::Call& call, Cell to);
  void give(const ast::Variable* variable, ast::Node& value);

  Lattice& lattice_;
  Builtins& builtins_;
  const Definitions& definitions_;
  const Questions& questions_;
  Cells cells_;
  // Inside a branch, that of a tested variable is replaced.
  std::unordered_map<const ast::Variable*, Cell> variables_;
  std::unordered_map<const ast::Node*, Cell> results_;
  std::vector<Obligation> claims_;
  std::vector<Obligation> calls_;
  bool expects_failure_ = false;
};

}  // namespace jird::statics
