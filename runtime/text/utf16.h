// The pairs of units that stand for the characters above U+FFFF in UTF-16.
#pragma once

#include <cstdint>

namespace jird {

constexpr uint32_t kMaxUtf16Unit = 0xFFFF;

constexpr bool is_high_surrogate(uint32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_low_surrogate(uint32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
constexpr uint32_t join_surrogates(uint32_t high, uint32_t low) {
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

// Calls `put` with each unit of a character.
template <typename Put>
void encode_utf16(uint32_t code, Put put) {
  if (code <= kMaxUtf16Unit) return put(code);
  put(0xD800 + ((code - 0x10000) >> 10));
  put(0xDC00 + (code & 0x3FF));
}

}  // namespace jird
