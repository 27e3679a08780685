// The shape of a number's text, apart from its value. Scanning needs no machine.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "runtime/runtime.h"

namespace jird {

constexpr int kMaxRadix = 36;

inline bool is_radix(Value fixnum) {
  return jird_fixnum_value(fixnum) >= 2 && jird_fixnum_value(fixnum) <= kMaxRadix;
}
inline Value fail_not_radix(Vm* vm, Value got) {
  return fail_expected(vm, "a radix from 2 to 36", got);
}

// kMaxRadix for a character that is no digit.
inline int digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  const char lower = static_cast<char>(c | 0x20);
  return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : kMaxRadix;
}

struct RealSyntax {
  enum class Form : uint8_t { Integer, Ratio, Decimal, Infinity, NotANumber };

  Form form = Form::Integer;
  bool negative = false;
  std::string_view digits = "0";      // before any slash, point or exponent
  std::string_view more_digits = {};  // after the slash or the point
  std::string_view exponent = {};     // with its sign
  std::string_view unsigned_text = {};
};

struct NumberSyntax {
  enum class Form : uint8_t { Real, Rectangular, Polar };
  enum class Exactness : uint8_t { AsWritten, Exact, Inexact };

  Form form = Form::Real;
  Exactness exactness = Exactness::AsWritten;
  int radix = 10;
  RealSyntax first = {};
  RealSyntax second = {};
};

std::optional<NumberSyntax> scan_number(std::string_view text, int radix);

}  // namespace jird
