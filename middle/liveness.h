#pragma once

#include <unordered_set>
#include <vector>

#include "middle/graph.h"

namespace jird::ir {

// Of a closed function. Floating values are left out.
struct Liveness {
  // For each block, the values of other blocks that are still to be used when it starts, in the
  // order of their definitions.
  std::vector<std::vector<ValueId>> live_in;
  // Where so much is live at once that the lists would take quadratic space, the values that live
  // long are here instead.
  std::unordered_set<ValueId> long_lived = {};
};

Liveness find_liveness(const Program& program, const FlowGraph& graph);

}  // namespace jird::ir
