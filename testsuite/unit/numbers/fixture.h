// A machine, and seeded random numbers of every kind.
#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "runtime/numbers/tower.h"

namespace jird {

class NumberTest : public testing::Test {
 protected:
  static constexpr int kRounds = 1000;

  Value read(std::string_view text, int radix = 10) { return parse_number(vm, text, radix); }

  static std::string show(Value v, int radix = 10) {
    if (v == JIRD_FAILED) return "failed";
    if (!is_number(v)) return v == JIRD_TRUE ? "#t" : "#f";
    std::string text;
    append_number(text, v, radix);
    return text;
  }

  std::string call(Value (*body)(Vm*, Value), std::string_view a) {
    return show(body(vm, read(a)));
  }
  std::string call(Value (*body)(Vm*, Value, Value), std::string_view a, std::string_view b) {
    return show(body(vm, read(a), read(b)));
  }

  // Favors the limbs at which carries and representations change.
  Value random_integer(size_t max_limbs = 5) {
    std::vector<limbs::Limb> magnitude(random() % (max_limbs + 1));
    for (limbs::Limb& limb : magnitude) {
      const uint64_t near_zero = random() % 3 - 1;
      const std::array<uint64_t, 4> choices{random(), random() >> (random() % 64), near_zero,
                                            (uint64_t{1} << 60) + near_zero};
      limb = choices[random() % choices.size()];
    }
    return integer_from_limbs(vm, random() % 2 == 0, magnitude);
  }

  Value random_nonzero() {
    const Value n = random_integer();
    return n == kZero ? kOne : n;
  }

  Value random_rational() { return jird_divide(vm, random_integer(), random_nonzero()); }
  Value random_exact() { return make_rectangular(vm, random_rational(), random_rational()); }

  double random_finite() {
    const double x = jird_double_of(random() >> (random() % 8 == 0 ? 12 : 0));
    return std::isfinite(x) ? x : 0;
  }

  Machine machine;
  Vm* vm = machine.vm();
  std::mt19937_64 random{20240607};
};

}  // namespace jird
