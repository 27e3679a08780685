// Dominators, and the shape of a function's control flow.
#pragma once

#include <unordered_map>
#include <vector>

#include "middle/ir.h"

namespace jird::ir {

constexpr uint32_t kUnreached = UINT32_MAX;

// The immediate dominator of each node, from node 0, which dominates itself.
std::vector<uint32_t> find_dominators(const std::vector<std::vector<uint32_t>>& successors);

// A function's reachable blocks, each known by its position in `Function::blocks`.
class FlowGraph {
 public:
  FlowGraph(const Program& program, FunctionId function);

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(blocks.size()); }
  [[nodiscard]] uint32_t position(BlockId block) const { return positions_.at(block); }
  [[nodiscard]] bool dominates(uint32_t a, uint32_t b) const {
    return entered_[a] <= entered_[b] && entered_[b] < left_[a];
  }
  // Every cycle passes through such a block.
  [[nodiscard]] bool is_loop_header(uint32_t block) const {
    return !predecessors[block].empty() && predecessors[block].back() >= block;
  }
  // For each block, whether it can be reached again from itself.
  [[nodiscard]] std::vector<bool> find_cyclic() const;

  std::vector<BlockId> blocks;
  std::vector<std::vector<uint32_t>> successors;
  std::vector<std::vector<uint32_t>> predecessors;  // ascending
  std::vector<uint32_t> dominator;
  std::vector<std::vector<uint32_t>> dominated;  // immediately; ascending

 private:
  std::unordered_map<BlockId, uint32_t> positions_;
  std::vector<uint32_t> entered_;
  std::vector<uint32_t> left_;
};

// For each block, false if it is in the straight line of the top level, which normally runs once.
std::vector<bool> find_repeatable(const Program& program, FunctionId function,
                                  const FlowGraph& graph);

}  // namespace jird::ir
