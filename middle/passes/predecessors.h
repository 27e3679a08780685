// The predecessors of a function's blocks. Unlike a `FlowGraph` it has no dominators, and it keeps
// its memory from one function to the next, which matters to a pass that looks again and again.
#pragma once

#include <span>
#include <vector>

#include "middle/ir.h"

namespace jird::ir {

// A block is known by its position in `Function::blocks`.
class Predecessors {
 public:
  void find(const Program& program, FunctionId function) {
    const std::vector<BlockId>& blocks = program[function].blocks;
    positions_.resize(program.blocks.size());
    for (uint32_t at = 0; at < blocks.size(); ++at) positions_[blocks[at]] = at;
    starts_.assign(blocks.size() + 1, 0);
    for (const BlockId block : blocks) {
      program[block].exit.for_each_successor([&](BlockId next) { ++starts_[positions_[next]]; });
    }
    for (size_t at = 1; at < starts_.size(); ++at) starts_[at] += starts_[at - 1];
    sources_.resize(starts_.back());
    for (auto at = static_cast<uint32_t>(blocks.size()); at-- > 0;) {
      program[blocks[at]].exit.for_each_successor(
          [&](BlockId next) { sources_[--starts_[positions_[next]]] = at; });
    }
  }

  [[nodiscard]] uint32_t position(BlockId block) const { return positions_[block]; }
  // Ascending.
  [[nodiscard]] std::span<const uint32_t> of(uint32_t at) const {
    return std::span(sources_).subspan(starts_[at], starts_[at + 1] - starts_[at]);
  }

 private:
  Table<BlockId, uint32_t> positions_;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> sources_;
};

}  // namespace jird::ir
