// The limb operations on GMP's mpn layer. No other file uses GMP.
#include <gmp.h>

#include <algorithm>
#include <type_traits>

#include "runtime/numbers/limbs.h"

namespace jird::limbs {

static_assert(std::is_same_v<Limb, mp_limb_t> && GMP_NUMB_BITS == kBits);

Limb add(Limb* out, Span a, Span b) { return mpn_add(out, a.data(), a.size(), b.data(), b.size()); }

void subtract(Limb* out, Span a, Span b) { mpn_sub(out, a.data(), a.size(), b.data(), b.size()); }

void multiply(Limb* out, Span a, Span b) {
  if (b.size() == 1) {
    out[a.size()] = mpn_mul_1(out, a.data(), a.size(), b[0]);
  } else if (a.data() == b.data() && a.size() == b.size()) {
    mpn_sqr(out, a.data(), a.size());
  } else {
    mpn_mul(out, a.data(), a.size(), b.data(), b.size());
  }
}

void divide(Limb* quotient, Limb* remainder, Span a, Span b) {
  if (b.size() == 1) {
    *remainder = mpn_divrem_1(quotient, 0, a.data(), a.size(), b[0]);
  } else {
    mpn_tdiv_qr(quotient, remainder, 0, a.data(), a.size(), b.data(), b.size());
  }
}

Limb shift_left(Limb* out, Span a, unsigned count) {
  if (count != 0) return mpn_lshift(out, a.data(), a.size(), count);
  std::ranges::copy(a, out);
  return 0;
}

void shift_right(Limb* out, Span a, unsigned count) {
  if (count != 0) {
    mpn_rshift(out, a.data(), a.size(), count);
  } else {
    std::ranges::copy(a, out);
  }
}

Limb gcd(Span a, Limb b) { return mpn_gcd_1(a.data(), a.size(), b); }

size_t odd_gcd(Limb* out, std::span<Limb> a, std::span<Limb> b) {
  return mpn_gcd(out, a.data(), a.size(), b.data(), b.size());
}

size_t square_root(Limb* root, Limb* remainder, Span a) {
  return mpn_sqrtrem(root, remainder, a.data(), a.size());
}

size_t to_digits(uint8_t* out, Span a, int radix) {
  // GMP destroys the operand, and the limb after it.
  const Scratch copy(a.size() + 1);
  std::ranges::copy(a, copy.data());
  return mpn_get_str(out, radix, copy.data(), a.size());
}

size_t from_digits(Limb* out, std::span<const uint8_t> digits, int radix) {
  return mpn_set_str(out, digits.data(), digits.size(), radix);
}

}  // namespace jird::limbs
