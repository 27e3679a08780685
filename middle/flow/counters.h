#pragma once

#include <unordered_map>

#include "middle/graph.h"

namespace jird::ir {

// A loop that adds 1 to `counter` each round, and leaves when it equals a `limit` that stays the
// same. If it starts at or below the limit, it is below it whenever the test fails.
struct CountedLoop {
  ValueId counter;
  ValueId start;
  ValueId limit;
};

// Adds the function's counted loops, each under its `=` instruction.
void find_counted_loops(const Program& program, const FlowGraph& graph,
                        std::unordered_map<ValueId, CountedLoop>& loops);

// The object whose length a value is, or else the value.
ValueId measured(const Program& program, ValueId length);

}  // namespace jird::ir
