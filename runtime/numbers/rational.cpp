#include "runtime/numbers/rational.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/heap/objects.h"

namespace jird {
namespace {

constexpr int kPrecision = std::numeric_limits<double>::digits;
constexpr int kMaxExponent = std::numeric_limits<double>::max_exponent;
// Of the smallest positive double.
constexpr int kMinExponent = std::numeric_limits<double>::min_exponent - kPrecision;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
// The double m * 2^(kMinExponent + steps) has the bits (steps << kFractionBits) + m, where steps is
// as low as it can be. Using that, and not ldexp and frexp, spares most programs loading libm.
constexpr int kFractionBits = kPrecision - 1;

// Rounds (top + fraction) * 2^exponent, where the first bit of `top` is set, and the fraction is
// below 1. Rounding here, once, keeps subnormal results correct.
double round_to_double(uint64_t top, bool has_fraction, int64_t exponent) {
  if (exponent > kMaxExponent) return kInfinity;
  const int64_t dropped = std::max<int64_t>(64 - kPrecision, kMinExponent - exponent);
  if (dropped > 64) return 0;
  uint64_t kept = dropped == 64 ? 0 : top >> dropped;
  const uint64_t rest = top << (64 - dropped);
  const uint64_t half = uint64_t{1} << 63;
  if (rest > half || (rest == half && (has_fraction || (kept & 1) != 0))) ++kept;
  const uint64_t steps = exponent + dropped - kMinExponent;
  return jird_double_of(std::min((steps << kFractionBits) + kept, jird_bits_of(kInfinity)));
}

// `n` is not zero. If its magnitude has a further fraction, it is longer than a double's mantissa.
double integer_to_double(Value n, bool has_fraction, int64_t scale) {
  const Magnitude m(n);
  const int unused = std::countl_zero(m.limbs.back());
  uint64_t top = m.limbs.back() << unused;
  if (unused != 0 && m.limbs.size() > 1) top |= m.limbs[m.limbs.size() - 2] >> (64 - unused);
  const int64_t below_top = static_cast<int64_t>(bit_length(n)) - 64;
  has_fraction = has_fraction || static_cast<int64_t>(trailing_zeros(n)) < below_top;
  const double magnitude = round_to_double(top, has_fraction, below_top + scale);
  return m.negative ? -magnitude : magnitude;
}

// A rational whose parts are so small that the sum of two products of such is a fixnum.
struct Tiny {
  int64_t top;
  int64_t bottom;
};

[[gnu::always_inline]] inline bool as_tiny(Value q, Tiny& out) {
  constexpr int64_t kLimit = int64_t{1} << 29;
  out = {jird_fixnum_value(numerator_of(q)), jird_fixnum_value(denominator_of(q))};
  return is_short_rational(q) && out.top > -kLimit && out.top < kLimit && out.bottom < kLimit;
}

// The parts are fixnums' values, and `bottom` is not zero.
Value reduce(Vm* vm, int64_t top, int64_t bottom) {
  const int64_t common = bottom < 0 ? -small_gcd(top, bottom) : small_gcd(top, bottom);
  if (common == 1) return make_reduced_ratio(vm, jird_fixnum(top), jird_fixnum(bottom));
  return make_reduced_ratio(vm, make_integer(vm, top / common), make_integer(vm, bottom / common));
}

// Knuth's method (TAOCP 4.5.1), which takes gcds only of numbers as short as the denominators.
Value combine(Vm* vm, Value a, Value b, Value (*add)(Vm*, Value, Value)) {
  if (!is_ratnum(a) && !is_ratnum(b)) return add(vm, a, b);
  const Value common = integer_gcd(vm, denominator_of(a), denominator_of(b));
  const Value a_only = integer_quotient(vm, denominator_of(a), common);
  const Value b_only = integer_quotient(vm, denominator_of(b), common);
  const Value sum = add(vm, integer_multiply(vm, numerator_of(a), b_only),
                        integer_multiply(vm, numerator_of(b), a_only));
  const Value excess = integer_gcd(vm, sum, common);
  return make_reduced_ratio(
      vm, integer_quotient(vm, sum, excess),
      integer_multiply(vm, a_only, integer_quotient(vm, denominator_of(b), excess)));
}

}  // namespace

Value make_reduced_ratio(Vm* vm, Value numerator, Value denominator) {
  if (denominator == kOne) return numerator;
  return make_object_inline(vm, JIRD_RATNUM, {numerator, denominator});
}

int rational_compare(Vm* vm, Value a, Value b) {
  if (!is_ratnum(a) && !is_ratnum(b)) return integer_compare(a, b);
  if (Tiny x{}, y{}; as_tiny(a, x) && as_tiny(b, y)) {
    const int64_t difference = x.top * y.bottom - y.top * x.bottom;
    return (difference > 0 ? 1 : 0) - (difference < 0 ? 1 : 0);
  }
  return integer_compare(integer_multiply(vm, numerator_of(a), denominator_of(b)),
                         integer_multiply(vm, numerator_of(b), denominator_of(a)));
}

Value rational_negate(Vm* vm, Value q) {
  return make_reduced_ratio(vm, integer_negate(vm, numerator_of(q)), denominator_of(q));
}

Value rational_add(Vm* vm, Value a, Value b) {
  if (Tiny x{}, y{}; as_tiny(a, x) && as_tiny(b, y)) {
    return reduce(vm, x.top * y.bottom + y.top * x.bottom, x.bottom * y.bottom);
  }
  return combine(vm, a, b, integer_add);
}

Value rational_subtract(Vm* vm, Value a, Value b) {
  if (Tiny x{}, y{}; as_tiny(a, x) && as_tiny(b, y)) {
    return reduce(vm, x.top * y.bottom - y.top * x.bottom, x.bottom * y.bottom);
  }
  return combine(vm, a, b, integer_subtract);
}

Value rational_multiply(Vm* vm, Value a, Value b) {
  if (Tiny x{}, y{}; as_tiny(a, x) && as_tiny(b, y)) {
    return reduce(vm, x.top * y.top, x.bottom * y.bottom);
  }
  if (!is_ratnum(a) && !is_ratnum(b)) return integer_multiply(vm, a, b);
  const Value first = integer_gcd(vm, numerator_of(a), denominator_of(b));
  const Value second = integer_gcd(vm, numerator_of(b), denominator_of(a));
  return make_reduced_ratio(vm,
                            integer_multiply(vm, integer_quotient(vm, numerator_of(a), first),
                                             integer_quotient(vm, numerator_of(b), second)),
                            integer_multiply(vm, integer_quotient(vm, denominator_of(a), second),
                                             integer_quotient(vm, denominator_of(b), first)));
}

Value rational_invert(Vm* vm, Value q) {
  const Value top =
      rational_is_negative(q) ? integer_negate(vm, denominator_of(q)) : denominator_of(q);
  return make_reduced_ratio(vm, top, integer_abs(vm, numerator_of(q)));
}

Value rational_divide(Vm* vm, Value a, Value b) {
  if (jird_is_fixnum(a | b)) {
    const int64_t top = jird_fixnum_value(a);
    const int64_t bottom = jird_fixnum_value(b);
    return top % bottom == 0 ? make_integer(vm, top / bottom) : reduce(vm, top, bottom);
  }
  if (Tiny x{}, y{}; as_tiny(a, x) && as_tiny(b, y)) {
    return reduce(vm, x.top * y.bottom, x.bottom * y.top);
  }
  return rational_multiply(vm, a, rational_invert(vm, b));
}

int64_t binary_exponent(Value q) {
  return static_cast<int64_t>(bit_length(numerator_of(q)) - bit_length(denominator_of(q)));
}

double rational_to_double(Vm* vm, Value q, int64_t scale) {
  if (q == kZero) return 0;
  if (!is_ratnum(q)) return integer_to_double(q, false, scale);
  Value top = numerator_of(q);
  Value bottom = denominator_of(q);
  if (scale == 0 && bit_length(top) <= kPrecision && bit_length(bottom) <= kPrecision) {
    return static_cast<double>(jird_fixnum_value(top)) / jird_fixnum_value(bottom);
  }
  // The quotient gets a few bits more than a double holds.
  const int64_t shift = kPrecision + 3 - binary_exponent(q);
  if (shift >= 0) {
    top = integer_shift_left(vm, top, shift);
  } else {
    bottom = integer_shift_left(vm, bottom, -shift);
  }
  const auto [quotient, remainder] = integer_divide(vm, top, bottom);
  return integer_to_double(quotient, remainder != kZero, scale - shift);
}

Dyadic to_dyadic(double x) {
  if (x == 0) return {0, 0};
  const uint64_t bits = jird_bits_of(std::fabs(x));
  const int steps = std::max(static_cast<int>(bits >> kFractionBits) - 1, 0);
  const uint64_t magnitude = bits - (static_cast<uint64_t>(steps) << kFractionBits);
  const int zeros = std::countr_zero(magnitude);
  const auto mantissa = static_cast<int64_t>(magnitude >> zeros);
  return {x < 0 ? -mantissa : mantissa, kMinExponent + steps + zeros};
}

Value rational_from_double(Vm* vm, double x) {
  const auto [mantissa, exponent] = to_dyadic(x);
  if (exponent >= 0) return integer_shift_left(vm, jird_fixnum(mantissa), exponent);
  return make_reduced_ratio(vm, jird_fixnum(mantissa), integer_shift_left(vm, kOne, -exponent));
}

}  // namespace jird
