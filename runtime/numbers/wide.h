// Exact integers of up to two limbs, which the hardware does sooner than the limb operations can be
// set up. Hashes and random number generators live here.
#pragma once

#include "runtime/numbers/integer.h"
#include "runtime/state.h"

namespace jird {

struct Wide {
  using Bits = unsigned __int128;

  Bits magnitude;
  bool negative;

  [[nodiscard]] bool is_one_limb() const { return magnitude >> limbs::kBits == 0; }
};

// Takes an exact integer, and returns whether it is short enough.
[[gnu::always_inline]] inline bool as_wide(Value n, Wide& out) {
  out.negative = integer_is_negative(n);
  if (jird_is_fixnum(n)) {
    out.magnitude =
        static_cast<uint64_t>(out.negative ? -jird_fixnum_value(n) : jird_fixnum_value(n));
    return true;
  }
  out.magnitude = jird_fields(n)[0];
  if (jird_length_of(n) == sizeof(limbs::Limb)) return true;
  out.magnitude |= Wide::Bits{jird_fields(n)[1]} << limbs::kBits;
  return jird_length_of(n) == sizeof(Wide::Bits);
}

[[gnu::always_inline]] inline Value from_wide(Vm* vm, Wide n) {
  const auto low = static_cast<uint64_t>(n.magnitude);
  if (n.magnitude <= uint64_t{JIRD_FIXNUM_MAX} + (n.negative ? 1 : 0)) {
    return jird_fixnum(static_cast<int64_t>(n.negative ? -low : low));
  }
  const size_t size = n.is_one_limb() ? 1 : 2;
  Value* words = allocate_inline(vm, 1 + size);
  words[0] = JIRD_HEADER(n.negative ? JIRD_NEGATIVE_BIGNUM : JIRD_POSITIVE_BIGNUM,
                         size * sizeof(limbs::Limb));
  words[size] = static_cast<uint64_t>(n.magnitude >> limbs::kBits);
  words[1] = low;
  return tagged(words, JIRD_TAG_OBJECT);
}

}  // namespace jird
