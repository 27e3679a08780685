#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "backend/residents.h"
#include "backend/vm_code.h"

namespace jird::vm {

// Makes the steps of one segment, on a walk down its dominator tree, and knows where its values
// are. It loads one from the frame when that is first used.
class SegmentValues {
 public:
  struct Mark {
    size_t loads;
    size_t newcomers;
  };

  // The frame starts with `resident_count` residents.
  SegmentValues(const ir::Program& program, const Layout& layout, const Residents& residents,
                uint32_t resident_count);

  void add_steps(const ir::Block& source, Block& block);
  void load(ValueId value, Block& block);

  // On the way into the segment.
  [[nodiscard]] std::optional<uint32_t> slot_of(ValueId value) const;
  // The residents that it has defined so far, in the order of their slots.
  [[nodiscard]] std::span<const ValueId> newcomers() const { return newcomers_; }

  [[nodiscard]] Mark mark() const { return {load_trail_.size(), newcomers_.size()}; }
  void forget_since(Mark mark);

 private:
  void absorb_checks(const ir::Inst& inst, Step& step, Block& block) const;

  const ir::Program& program_;
  const Residents& residents_;
  uint32_t resident_count_;
  std::unordered_map<ValueId, Location> given_;
  std::unordered_set<ValueId> loaded_;
  std::vector<ValueId> load_trail_;
  std::vector<ValueId> newcomers_;
};

}  // namespace jird::vm
