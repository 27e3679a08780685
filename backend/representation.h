// Which flonums are kept as raw doubles.
#pragma once

#include "middle/ir.h"

namespace jird::vm {

struct Representation {
  explicit Representation(const ir::Program& program);

  // Whether the block has to box one of them, which may allocate.
  [[nodiscard]] bool boxes(const ir::Program& program, ir::FunctionId function,
                           const ir::Block& block) const;

  ir::Table<ir::ValueId, bool> unboxed;
  ir::Table<ir::FunctionId, bool> returns_unboxed;
};

}  // namespace jird::vm
