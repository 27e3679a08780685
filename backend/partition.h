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

// The words that an instruction takes from the heap pointer; 0 if it makes no object that way.
size_t inline_words(const ir::Program& program, const ir::Inst& inst);
// The tag and the header of such an object.
struct Shape {
  int tag;
  std::optional<jird_kind> kind;  // none for a pair, which has no header
};
Shape shape_of_object(const ir::Inst& inst);
// What a procedure's closure holds after its code. None stands for #f.
std::vector<ir::ValueId> closure_contents(const ir::Program& program, const ir::Inst& inst);

}  // namespace jird::vm
