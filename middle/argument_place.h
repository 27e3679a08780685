// Which argument of a call in the user's code is at fault. It is the `index` of a CheckType, and of
// a primitive that checks for itself, where it is that of the first operand. 0 means unknown.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jird::ir {

struct ArgumentPlace {
  size_t position;  // from 1
  size_t count;     // 0 in library code: it is an argument, so the only one of a unary call

  [[nodiscard]] uint32_t pack() const { return count <= UINT16_MAX ? count << 16 | position : 0; }
  static ArgumentPlace unpack(uint32_t index) { return {index & UINT16_MAX, index >> 16}; }
};

}  // namespace jird::ir
