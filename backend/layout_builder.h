#pragma once

#include <vector>

#include "backend/vm_code.h"
#include "runtime/abi/code.h"

namespace jird::vm {

// Hands out the locations of one layout.
class LayoutBuilder {
 public:
  explicit LayoutBuilder(uint32_t registers = JIRD_REGISTERS,
                         uint32_t floats = JIRD_FLOAT_REGISTERS)
      : registers_(registers), floats_(floats) {}

  // These come first, and fill slots with values that get no place of their own in the layout.
  void inherit_slots(const Layout& earlier, uint32_t count) {
    layout.traced = earlier.traced;
    layout.traced.resize(next_slot_ = count);
  }
  void add_unlisted_slot(bool unboxed) { layout.traced.set(next_slot_++, !unboxed); }

  void put(ValueId value, Location location, bool unboxed) {
    layout.places.push_back({value, location, unboxed});
    if (location.kind != Location::Kind::Slot) return;
    layout.traced.set(location.index, !unboxed);
    is_taken_.resize(layout.slots());
    is_taken_[location.index] = true;
  }

  void put_in_slot(ValueId value, bool unboxed) {
    while (next_slot_ < is_taken_.size() && is_taken_[next_slot_]) ++next_slot_;
    put(value, {Location::Kind::Slot, next_slot_}, unboxed);
  }

  void put_anywhere(ValueId value, bool unboxed) {
    if (unboxed && next_float_ < floats_) {
      put(value, {Location::Kind::FloatRegister, next_float_++}, true);
    } else if (!unboxed && next_register_ < registers_) {
      put(value, {Location::Kind::Register, next_register_++}, false);
    } else {
      put_in_slot(value, unboxed);
    }
  }

  Layout layout;

 private:
  uint32_t registers_;
  uint32_t floats_;
  std::vector<bool> is_taken_;
  uint32_t next_slot_ = 0;
  uint32_t next_register_ = 0;
  uint32_t next_float_ = 0;
};

}  // namespace jird::vm
