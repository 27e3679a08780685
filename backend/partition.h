// Cuts a function into segments.
#pragma once

#include "backend/representation.h"
#include "middle/graph.h"

namespace jird::vm {

// Per block, by its position in the flow graph.
struct Partition {
  std::vector<uint32_t> head;  // the first block of its segment
  std::vector<bool> is_doomed;
  // An error polls on its way to the handler, so what a doomed block allocates is not counted.
  std::vector<size_t> inline_words;
  std::vector<bool> calls_allocator;
  std::vector<bool> starts_calling_loop;
};

// With `loops_poll`, every loop starts a segment.
Partition partition(const ir::Program& program, ir::FunctionId function, const ir::FlowGraph& graph,
                    const Representation& representation, bool loops_poll);

}  // namespace jird::vm
