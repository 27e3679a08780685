// The static types of literals, and of what primitives and library procedures return.
#pragma once

#include <optional>

#include "middle/static/definitions.h"
#include "middle/static/estimate.h"

namespace jird::statics {

class Builtins {
 public:
  explicit Builtins(Datums& datums) : datums_(datums), lattice_(datums.types()) {}

  Estimate literal(Datum datum);
  // These two give nothing for any other callee.
  std::optional<Estimate> result_of(const Callee& callee, const ast::Call& call);
  std::optional<TypeId> tested_by(const Callee& callee);

  // Whether it is the standard `not`.
  static bool is_negation(const Callee& callee);

 private:
  Datums& datums_;
  Lattice lattice_;
};

}  // namespace jird::statics
