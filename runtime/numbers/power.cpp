// Powers and square roots. Of exact arguments, whole powers and rational square roots are exact.
#include "runtime/numbers/inexact_complex.h"

namespace jird {
namespace {

// The root of a rational that is not negative, or JIRD_FALSE if it is irrational.
Value rational_root(Vm* vm, Value q) {
  const WithRemainder top = integer_square_root(vm, numerator_of(q));
  if (top.remainder != kZero) return JIRD_FALSE;
  const WithRemainder bottom = integer_square_root(vm, denominator_of(q));
  return bottom.remainder == kZero ? make_reduced_ratio(vm, top.whole, bottom.whole) : JIRD_FALSE;
}

// `x` is not negative.
Value real_root(Vm* vm, Value x) {
  if (jird_is_flonum(x)) return jird_flonum(vm, std::sqrt(jird_flonum_value(x)));
  // Below this, only a perfect square has a root that rounds to an integer.
  constexpr int64_t kSmall = int64_t{1} << 52;
  if (jird_is_fixnum(x) && jird_fixnum_value(x) < kSmall) {
    const double root = std::sqrt(to_double(vm, x));
    Value whole = kZero;
    return jird_fl_exact(vm, root, &whole) ? whole : jird_flonum(vm, root);
  }
  const Value exact = rational_root(vm, x);
  if (exact != JIRD_FALSE) return exact;
  const auto [fraction, exponent] = to_scaled(vm, x);
  return jird_flonum(vm, std::scalbln(std::sqrt(fraction.real()), exponent / 2));
}

// The square of the magnitude of an exact number.
Value exact_norm(Vm* vm, Value z) {
  return rational_add(vm, rational_multiply(vm, real_part(z), real_part(z)),
                      rational_multiply(vm, imag_part(z), imag_part(z)));
}

// The root of an exact cpxnum, or JIRD_FALSE if it is not exact.
Value exact_complex_root(Vm* vm, Value z) {
  const Value magnitude = rational_root(vm, exact_norm(vm, z));
  if (magnitude == JIRD_FALSE) return JIRD_FALSE;
  const Value real =
      rational_root(vm, rational_divide(vm, rational_add(vm, magnitude, real_part(z)), kTwo));
  if (real == JIRD_FALSE) return JIRD_FALSE;
  return make_rectangular(vm, real,
                          rational_divide(vm, imag_part(z), rational_multiply(vm, real, kTwo)));
}

Value complex_root(Vm* vm, Value z) {
  if (is_exact(z)) {
    if (!has_room_for_bits(vm, 2 * exact_bits(z))) return fail_too_large(vm);
    const Value exact = exact_complex_root(vm, z);
    if (exact != JIRD_FALSE) return exact;
  }
  const auto [fraction, exponent] = to_scaled(vm, z);
  const Complex root = std::sqrt(fraction);
  // R7RS wants no root on the negative imaginary axis, even for an imaginary part of -0.
  const bool on_cut = is_negative(real_part(z)) && !is_negative(imag_part(z));
  const double imag = on_cut ? std::fabs(root.imag()) : root.imag();
  return make_inexact_complex(vm, std::scalbln(root.real(), exponent / 2),
                              std::scalbln(imag, exponent / 2));
}

// The exponent is positive, here and in `complex_power`.
Value rational_power(Vm* vm, Value base, Value exponent) {
  const Value top = integer_power(vm, numerator_of(base), exponent);
  if (top == JIRD_FAILED) return top;
  const Value bottom = integer_power(vm, denominator_of(base), exponent);
  return bottom == JIRD_FAILED ? bottom : make_reduced_ratio(vm, top, bottom);
}

Value complex_power(Vm* vm, Value base, Value exponent) {
  if (is_exact(base)) {
    const bool is_unit = real_part(base) == kZero && exact_bits(base) == 1;
    if (is_unit) exponent = integer_remainder(vm, exponent, jird_fixnum(4));
    if (integer_compare(exponent, jird_fixnum(kMaxExactBits)) > 0 ||
        !has_room_for_bits(vm, 2 * exact_bits(base) * jird_fixnum_value(exponent))) {
      return fail_too_large(vm);
    }
  }
  const uint64_t count = jird_fixnum_value(exponent);
  Value power = kOne;
  for (uint64_t bit = std::bit_floor(count); bit != 0 && power != JIRD_FAILED; bit >>= 1) {
    power = jird_multiply(vm, power, power);
    if ((count & bit) != 0 && power != JIRD_FAILED) power = jird_multiply(vm, power, base);
  }
  return power;
}

// The base is not zero.
Value power_by_logarithm(Vm* vm, Value base, Value exponent) {
  const Value product = jird_multiply(vm, exponent, jird_log(vm, base));
  return product == JIRD_FAILED ? product : jird_exp(vm, product);
}

Value power_of_zero(Vm* vm, Value base, Value exponent) {
  if (jird_greater(vm, real_part(exponent), kZero) == JIRD_TRUE) return base;
  if (jird_equal_to(vm, exponent, kZero) == JIRD_TRUE) return jird_flonum(vm, 1);
  if (std::isnan(to_double(vm, real_part(exponent)))) return real_part(exponent);
  return fail_division_by_zero(vm, base, exponent);
}

// The exponent is an exact integer other than zero.
Value integral_power(Vm* vm, Value base, Value exponent) {
  if (jird_is_flonum(base)) {
    // A long exponent loses its parity as a double.
    const double x = jird_flonum_value(base);
    const double magnitude = std::pow(std::fabs(x), to_double(vm, exponent));
    return jird_flonum(vm, integer_is_odd(exponent) ? std::copysign(magnitude, x) : magnitude);
  }
  if (!is_exact(base) && !jird_is_fixnum(exponent)) return power_by_logarithm(vm, base, exponent);
  if (integer_is_negative(exponent)) {
    if (base == kZero) return fail_division_by_zero(vm, base, exponent);
    const Value inverse = jird_divide(vm, kOne, base);
    if (inverse == JIRD_FAILED) return inverse;
    return integral_power(vm, inverse, integer_negate(vm, exponent));
  }
  return is_cpxnum(base) ? complex_power(vm, base, exponent) : rational_power(vm, base, exponent);
}

bool has_fraction(Vm* vm, Value real) {
  if (!jird_is_flonum(real)) return is_ratnum(real);
  const double x = jird_flonum_value(real);
  return jird_fl_floor(vm, x) < x;
}

double real_power(Vm* vm, Value base, double exponent) {
  const double x = to_double(vm, base);
  if (in_double_range(base, x)) return std::pow(x, exponent);
  const double magnitude = std::exp(exponent * to_double(vm, jird_log(vm, jird_abs(vm, base))));
  return magnitude * std::pow(std::copysign(1.0, x), exponent);
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_sqrt(Vm* vm, Value z) {
  if (is_cpxnum(z)) return complex_root(vm, z);
  if (!is_real(z)) return fail_not_number(vm, z);
  if (!is_negative(z)) return real_root(vm, z);
  return make_rectangular(vm, kZero, real_root(vm, jird_negate(vm, z)));
}

Value jird_exact_integer_sqrt(Vm* vm, Value n) {
  if (integer_is_negative(n)) return fail_expected(vm, "a non-negative exact integer", n);
  const auto [root, remainder] = integer_square_root(vm, n);
  return make_object_inline(vm, JIRD_VALUES, {root, remainder});
}

Value jird_magnitude(Vm* vm, Value z) {
  if (!is_cpxnum(z)) return jird_abs(vm, z);
  if (!is_exact(z)) return jird_flonum(vm, std::abs(to_complex(vm, z)));
  if (!has_room_for_bits(vm, 2 * exact_bits(z))) return fail_too_large(vm);
  return real_root(vm, exact_norm(vm, z));
}

Value jird_expt(Vm* vm, Value base, Value exponent) {
  if (jird_is_fixnum(base | exponent) && !integer_is_negative(exponent)) {
    return integer_power(vm, base, exponent);
  }
  // One multiplication rounds as well as any method can.
  if (exponent == kTwo && jird_is_flonum(base)) {
    return jird_flonum(vm, jird_flonum_value(base) * jird_flonum_value(base));
  }
  // R7RS makes every power of an inexact zero inexact.
  if (exponent == kZero && jird_is_flonum(base) && jird_flonum_value(base) == 0) {
    return jird_flonum(vm, 1);
  }
  if (exponent == kZero || base == kOne) return kOne;
  if (is_exact_integer(exponent)) return integral_power(vm, base, exponent);
  const bool both_real = is_real(base) && is_real(exponent);
  if (!(both_real && jird_is_flonum(base)) && jird_equal_to(vm, base, kZero) == JIRD_TRUE) {
    return power_of_zero(vm, base, exponent);
  }
  if (denominator_of(exponent) == kTwo) {
    const Value root = jird_sqrt(vm, base);
    if (root == JIRD_FAILED || numerator_of(exponent) == kOne) return root;
    if (is_exact(root)) return integral_power(vm, root, numerator_of(exponent));
  }
  if (both_real && (!is_negative(base) || !has_fraction(vm, exponent))) {
    return jird_flonum(vm, real_power(vm, base, to_double(vm, exponent)));
  }
  return power_by_logarithm(vm, base, exponent);
}
