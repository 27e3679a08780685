// In a function where hundreds of values are live at once, those that live long are *residents*:
// each has one slot for its whole life, so a layout need only say how many there are.
//
// They fill the frame from the bottom, in the order of their definitions down the dominator tree.
// So one that is dead stays in the frame while one above it is still to be used.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "middle/graph.h"

namespace jird::vm {

class Residents {
 public:
  Residents(const ir::Program& program, const ir::FlowGraph& graph,
            const std::unordered_set<ir::ValueId>& values);

  [[nodiscard]] std::optional<uint32_t> slot_of(ir::ValueId value) const;
  // How many the frame holds if a segment starts at this block.
  [[nodiscard]] uint32_t count_at(uint32_t block) const { return counts_[block]; }

 private:
  // Lowers each count to the highest slot that is read in the block or after it.
  void drop_unread(const ir::Program& program, const ir::FlowGraph& graph);

  std::unordered_map<ir::ValueId, uint32_t> slots_;
  std::vector<uint32_t> counts_;
};

}  // namespace jird::vm
