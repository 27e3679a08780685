// The format strings of :std/format, parsed. The compiler does so for a constant one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "runtime/runtime.h"

namespace jird {

// ~[width][,digits]letter. stdlib/std/format.ss finds the letter in the low byte of a packed one.
struct Directive {
  static constexpr uint32_t kMaxNumber = 1'000'000;
  static constexpr uint32_t kNoDigits = kMaxNumber + 1;

  char letter;  // in lower case
  uint32_t width = 0;
  uint32_t digits = kNoDigits;

  [[nodiscard]] Value pack() const {
    return jird_fixnum(int64_t{digits} << 32 | int64_t{width} << 8 | letter);
  }
  static Directive unpack(Value packed) {
    const int64_t bits = jird_fixnum_value(packed);
    return {static_cast<char>(bits), static_cast<uint32_t>(bits) >> 8,
            static_cast<uint32_t>(bits >> 32)};
  }
};

struct FormatPlan {
  Value pieces = JIRD_NULL;  // literal strings and packed directives
  size_t argument_count = 0;
  bool needs_scheme = false;  // for ~r, ~? or ~!
  std::string problem;        // empty if it is well-formed
};

FormatPlan plan_format(Vm* vm, Value string);

}  // namespace jird
