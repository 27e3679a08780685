#pragma once

#include <span>
#include <vector>

#include "backend/bytecode/writer.h"

namespace jird::bytecode {

// A cell, and the frame slot that it is loaded from or saved to.
struct Spill {
  Cell cell;
  Word slot;
};

// Writes instructions of `family` for all but the last batch of spills, and then one of `last`,
// which the caller may give more operands.
void write_spills(Writer& out, std::span<const Spill> spills, std::span<jird_code* const> family,
                  std::span<jird_code* const> last);

inline Word frame_size(const vm::Segment& return_point) {
  return return_point.layout.frame_size(vm::Target::Bytecode);
}

// Lets the steps of a block compute values straight into the parameters that its ending passes them
// to.
void coalesce(Writer& out, const vm::Block& block);

// For any ending but a branch. `labels` has those of the segment's blocks, and `at` is this one's
// position.
void write_ending(Writer& out, const vm::Block& block, std::span<const Label> labels, size_t at);

}  // namespace jird::bytecode
