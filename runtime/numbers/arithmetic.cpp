// + - * / on any numbers. An exact zero is no approximation: (* 0 x) is 0, and (+ 0 x) is x.
#include "runtime/numbers/inexact_complex.h"

namespace jird {
namespace {

enum class Op : uint8_t { Add, Subtract, Multiply, Divide };
using enum Op;

template <Op O>
constexpr bool kScales = O == Multiply || O == Divide;

template <Op O>
double on_doubles(double x, double y) {
  if constexpr (O == Add) return x + y;
  if constexpr (O == Subtract) return x - y;
  if constexpr (O == Multiply) return x * y;
  return x / y;
}

template <Op O>
Value on_rationals(Vm* vm, Value a, Value b) {
  if constexpr (O == Add) return rational_add(vm, a, b);
  if constexpr (O == Subtract) return rational_subtract(vm, a, b);
  if constexpr (O == Multiply) return rational_multiply(vm, a, b);
  return rational_divide(vm, a, b);
}

Value negate_real(Vm* vm, Value x) {
  return jird_is_flonum(x) ? jird_flonum(vm, -jird_flonum_value(x)) : rational_negate(vm, x);
}

// One operand is a flonum, and the other is exact and too large or small to convert.
template <Op O>
double on_distant_reals(Vm* vm, Value a, Value b) {
  const bool flonum_first = jird_is_flonum(a);
  const double flonum = jird_flonum_value(flonum_first ? a : b);
  const Value exact = flonum_first ? b : a;
  if (std::isfinite(flonum) && (flonum != 0 || !kScales<O>)) {
    const Value other = rational_from_double(vm, flonum);
    return rational_to_double(
        vm, flonum_first ? on_rationals<O>(vm, other, exact) : on_rationals<O>(vm, exact, other));
  }
  const double sign = rational_is_negative(exact) ? -1 : 1;
  return flonum_first ? on_doubles<O>(flonum, sign) : on_doubles<O>(sign, flonum);
}

// A divisor is not the exact zero.
template <Op O>
Value on_reals(Vm* vm, Value a, Value b) {
  if (!jird_is_flonum(a) && !jird_is_flonum(b)) return on_rationals<O>(vm, a, b);
  if (a == kZero || b == kZero) {
    if (kScales<O>) return kZero;
    if (b == kZero) return a;
    return O == Add ? b : negate_real(vm, b);
  }
  const double x = to_double(vm, a);
  const double y = to_double(vm, b);
  const bool converted = in_double_range(a, x) && in_double_range(b, y);
  return jird_flonum(vm, converted ? on_doubles<O>(x, y) : on_distant_reals<O>(vm, a, b));
}

Value multiply_complex(Vm* vm, Value z, Value w) {
  const auto times = [vm](Value x, Value y) { return on_reals<Multiply>(vm, x, y); };
  const Value a = real_part(z);
  const Value b = imag_part(z);
  const Value c = real_part(w);
  const Value d = imag_part(w);
  return make_rectangular(vm, on_reals<Subtract>(vm, times(a, c), times(b, d)),
                          on_reals<Add>(vm, times(a, d), times(b, c)));
}

Value divide_complex(Vm* vm, Value z, Value w) {
  if (z == kZero) return z;
  if (is_cpxnum(w)) {
    // The library's division scales its operands, so that no square overflows.
    if (!is_exact(w)) return from_complex(vm, to_complex(vm, z) / to_complex(vm, w));
    const Value conjugate = make_rectangular(vm, real_part(w), rational_negate(vm, imag_part(w)));
    z = multiply_complex(vm, z, conjugate);
    w = multiply_complex(vm, w, conjugate);
  }
  return make_rectangular(vm, on_reals<Divide>(vm, real_part(z), w),
                          on_reals<Divide>(vm, imag_part(z), w));
}

template <Op O>
[[gnu::noinline]] Value on_numbers(Vm* vm, Value a, Value b) {
  if (is_short_rational(a) && is_short_rational(b) && (O != Divide || b != kZero)) {
    return on_rationals<O>(vm, a, b);
  }
  if (!is_number(a) || !is_number(b)) return fail_not_number(vm, a, b);
  if (O == Divide && b == kZero) return fail_division_by_zero(vm, a, b);
  if (!has_room_for_bits(vm, exact_bits(a) + exact_bits(b))) return fail_too_large(vm);
  if (!is_cpxnum(a) && !is_cpxnum(b)) return on_reals<O>(vm, a, b);
  if constexpr (O == Multiply) return multiply_complex(vm, a, b);
  if constexpr (O == Divide) return divide_complex(vm, a, b);
  return make_rectangular(vm, on_reals<O>(vm, real_part(a), real_part(b)),
                          on_reals<O>(vm, imag_part(a), imag_part(b)));
}

bool is_flonum_complex(Value z) {
  return is_cpxnum(z) && jird_is_flonum(jird_fields(z)[0]) && jird_is_flonum(jird_fields(z)[1]);
}

template <Op O>
[[gnu::noinline]] Value on_flonum_complex(Vm* vm, Value z, Value w) {
  const double a = jird_flonum_value(jird_fields(z)[0]);
  const double b = jird_flonum_value(jird_fields(z)[1]);
  const double c = jird_flonum_value(jird_fields(w)[0]);
  const double d = jird_flonum_value(jird_fields(w)[1]);
  if constexpr (O == Multiply) return make_inexact_complex(vm, a * c - b * d, a * d + b * c);
  return make_inexact_complex(vm, on_doubles<O>(a, c), on_doubles<O>(b, d));
}

// The common cases come first, and need no stack frame.
template <Op O>
Value operate(Vm* vm, Value a, Value b) {
  const auto converts = [](Value x) { return jird_is_fixnum(x) && x != kZero; };
  if (jird_is_flonum(a)) {
    const double x = jird_flonum_value(a);
    if (jird_is_flonum(b)) return jird_flonum(vm, on_doubles<O>(x, jird_flonum_value(b)));
    if (converts(b)) return jird_flonum(vm, on_doubles<O>(x, jird_fixnum_value(b)));
  } else if (is_exact_integer(a) && is_exact_integer(b)) {
    if constexpr (O == Add) return integer_add(vm, a, b);
    if constexpr (O == Subtract) return integer_subtract(vm, a, b);
    if constexpr (O == Multiply) {
      const bool fits =
          jird_is_fixnum(a | b) || has_room_for_bits(vm, bit_length(a) + bit_length(b));
      return fits ? integer_multiply(vm, a, b) : fail_too_large(vm);
    }
  } else if (converts(a) && jird_is_flonum(b)) {
    return jird_flonum(vm, on_doubles<O>(jird_fixnum_value(a), jird_flonum_value(b)));
  } else if constexpr (O != Divide) {
    if (is_flonum_complex(a) && is_flonum_complex(b)) return on_flonum_complex<O>(vm, a, b);
  }
  return on_numbers<O>(vm, a, b);
}

}  // namespace

bool is_number(Value v) { return is_real(v) || is_cpxnum(v); }

uint64_t exact_bits(Value z) {
  if (is_ratnum(z) || is_cpxnum(z)) {
    return exact_bits(jird_fields(z)[0]) + exact_bits(jird_fields(z)[1]);
  }
  return jird_is_flonum(z) ? 0 : bit_length(z);
}

}  // namespace jird

using namespace jird;

Value jird_add(Vm* vm, Value a, Value b) { return operate<Add>(vm, a, b); }
Value jird_subtract(Vm* vm, Value a, Value b) { return operate<Subtract>(vm, a, b); }
Value jird_multiply(Vm* vm, Value a, Value b) { return operate<Multiply>(vm, a, b); }
Value jird_divide(Vm* vm, Value a, Value b) { return operate<Divide>(vm, a, b); }

Value jird_negate(Vm* vm, Value z) {
  if (is_real(z)) return negate_real(vm, z);
  if (!is_cpxnum(z)) return fail_not_number(vm, z);
  return make_rectangular(vm, negate_real(vm, real_part(z)), negate_real(vm, imag_part(z)));
}

Value jird_abs(Vm* vm, Value x) {
  if (jird_is_flonum(x)) return jird_flonum(vm, jird_fl_abs(vm, jird_flonum_value(x)));
  if (!is_real(x)) return fail_not_real(vm, x);
  return rational_is_negative(x) ? rational_negate(vm, x) : x;
}
