// Exact integers. Every Value here is a fixnum or a bignum.
//
// Only `integer_power` checks the size of its result. Other callers that can make a number much
// longer ask `has_room_for_bits` first.
#pragma once

#include <bit>

#include "runtime/numbers/limbs.h"
#include "runtime/numbers/number.h"

namespace jird {

// No operation starts on an exact result that might be longer: about 300 million decimal digits.
constexpr uint64_t kMaxExactBits = uint64_t{1} << 30;

constexpr Value kZero = 0;
constexpr Value kOne = Value{1} << 3;
constexpr Value kTwo = 2 * kOne;
constexpr Value kMinusOne = -kOne;

inline bool is_bignum(Value v) {
  return jird_is_kind(v, JIRD_POSITIVE_BIGNUM) || jird_is_kind(v, JIRD_NEGATIVE_BIGNUM);
}
inline bool is_exact_integer(Value v) { return jird_is_fixnum(v) || is_bignum(v); }
inline bool integer_is_negative(Value n) {
  return jird_is_fixnum(n) ? jird_fixnum_value(n) < 0 : jird_kind_of(n) == JIRD_NEGATIVE_BIGNUM;
}
inline bool integer_is_odd(Value n) {
  return (jird_is_fixnum(n) ? n & kOne : jird_fields(n)[0] & 1) != 0;
}

// An integer as a sign and limbs, of which zero has none.
class Magnitude {
 public:
  explicit Magnitude(Value n) : negative(integer_is_negative(n)) {
    if (jird_is_fixnum(n)) {
      only_limb_ = negative ? -jird_fixnum_value(n) : jird_fixnum_value(n);
      limbs = {&only_limb_, n == kZero ? 0U : 1U};
    } else {
      limbs = {jird_fields(n), jird_length_of(n) / sizeof(limbs::Limb)};
    }
  }
  Magnitude(const Magnitude&) = delete;
  Magnitude& operator=(const Magnitude&) = delete;

  bool negative;
  limbs::Span limbs;

 private:
  limbs::Limb only_limb_ = 0;
};

// Of the magnitude.
inline uint64_t bit_length(Value n) {
  const Magnitude m(n);
  return n == kZero ? 0 : m.limbs.size() * limbs::kBits - std::countl_zero(m.limbs.back());
}
// `n` is not zero.
uint64_t trailing_zeros(Value n);

bool has_room_for_many_bits(Vm* vm, uint64_t bits);
inline bool has_room_for_bits(Vm* vm, uint64_t bits) {
  constexpr uint64_t kAlwaysFits = uint64_t{1} << 14;
  return bits <= kAlwaysFits || has_room_for_many_bits(vm, bits);
}
Value fail_too_large(Vm* vm);

// The magnitude may have leading zeros.
Value integer_from_limbs(Vm* vm, bool negative, limbs::Span magnitude);

// Below, at or above zero.
int integer_compare(Value a, Value b);
Value integer_negate(Vm* vm, Value n);
Value integer_abs(Vm* vm, Value n);
Value integer_add(Vm* vm, Value a, Value b);
Value integer_subtract(Vm* vm, Value a, Value b);
Value integer_multiply(Vm* vm, Value a, Value b);
Value integer_shift_left(Vm* vm, Value n, uint64_t count);
// The exponent is not negative. May return JIRD_FAILED.
Value integer_power(Vm* vm, Value base, Value exponent);

struct WithRemainder {
  Value whole;
  Value remainder;
};

// The divisor is not zero. The first three truncate, and the last two round down.
WithRemainder integer_divide(Vm* vm, Value a, Value b);
Value integer_quotient(Vm* vm, Value a, Value b);
Value integer_remainder(Vm* vm, Value a, Value b);
Value integer_floor_quotient(Vm* vm, Value a, Value b);
Value integer_modulo(Vm* vm, Value a, Value b);

// Neither is the most negative number.
int64_t small_gcd(int64_t a, int64_t b);
Value integer_gcd(Vm* vm, Value a, Value b);
// `n` is not negative.
WithRemainder integer_square_root(Vm* vm, Value n);

}  // namespace jird
