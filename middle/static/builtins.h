// The static types of literals, and of what primitives and library procedures return.
#pragma once

#include <optional>

#include "frontend/expand/expander.h"
#include "middle/database/database.h"
#include "middle/static/definitions.h"
#include "middle/static/estimate.h"

namespace jird::statics {

// That of the compilation.
ir::Database& database_of(Expander& x);

class Builtins {
 public:
  explicit Builtins(Expander& x);

  Estimate literal(Datum datum);
  // These two give nothing for any other callee.
  std::optional<Estimate> result_of(const Callee& callee, const ast::Call& call);
  std::optional<TypeId> tested_by(const Callee& callee);

  // Whether it is the standard `not`.
  static bool is_negation(const Callee& callee);
  // For a call such as one of `apply`: the argument that it tail-calls. Null for any other.
  static ast::Node* applied_argument(const Callee& callee, const ast::Call& call);

 private:
  const ir::Entry* find_entry(const Callee& callee);

  Expander& x_;
  ir::Database& database_;
  Lattice lattice_;
};

}  // namespace jird::statics
