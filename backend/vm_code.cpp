#include "backend/vm_code.h"

#include <algorithm>

namespace jird::vm {

void SlotMask::resize(uint32_t size) {
  size_ = size;
  words_.resize((size + 63) / 64);
  if (size % 64 != 0) words_.back() &= (uint64_t{1} << size % 64) - 1;
}

void SlotMask::set(uint32_t slot, bool bit) {
  if (slot >= size_) resize(slot + 1);
  if (bit) words_[slot / 64] |= uint64_t{1} << slot % 64;
}

size_t Block::instruction_count() const {
  return std::ranges::count_if(steps, [](const Step& step) { return !step.slot; });
}

std::string_view describe_type(TypeBits type) {
  const auto named = std::ranges::find(named_types(), type, &NamedType::bits);
  return named != named_types().end() ? named->description : "a value of another type";
}

}  // namespace jird::vm
