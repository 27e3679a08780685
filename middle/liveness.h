#pragma once

#include <vector>

#include "middle/graph.h"

namespace jird::ir {

// For each block of a closed function, the values of other blocks that are still to be used when
// it starts, in the order of their definitions. Floating values are left out.
std::vector<std::vector<ValueId>> find_live_in(const Program& program, const FlowGraph& graph);

}  // namespace jird::ir
