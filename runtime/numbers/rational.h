// Exact rationals, and their conversion to and from doubles. Every Value here is an exact integer
// or a ratnum.
#pragma once

#include "runtime/numbers/integer.h"

namespace jird {

inline bool is_ratnum(Value v) { return jird_is_kind(v, JIRD_RATNUM); }
inline Value numerator_of(Value q) { return is_ratnum(q) ? jird_fields(q)[0] : q; }
inline Value denominator_of(Value q) { return is_ratnum(q) ? jird_fields(q)[1] : kOne; }
inline bool rational_is_negative(Value q) { return integer_is_negative(numerator_of(q)); }

// Takes any value. No operation on two of these is too large.
inline bool is_short_rational(Value v) {
  return jird_is_fixnum(numerator_of(v) | denominator_of(v));
}

// For integers that have no common factor, and a positive denominator.
Value make_reduced_ratio(Vm* vm, Value numerator, Value denominator);

// Below, at or above zero.
int rational_compare(Vm* vm, Value a, Value b);
Value rational_negate(Vm* vm, Value q);
Value rational_add(Vm* vm, Value a, Value b);
Value rational_subtract(Vm* vm, Value a, Value b);
Value rational_multiply(Vm* vm, Value a, Value b);
// `q` and `b` are not zero.
Value rational_invert(Vm* vm, Value q);
Value rational_divide(Vm* vm, Value a, Value b);

// The double nearest to q * 2^scale; a tie goes to the even one.
double rational_to_double(Vm* vm, Value q, int64_t scale = 0);
// Within 1 of the base-2 logarithm of |q|, if that is not zero.
int64_t binary_exponent(Value q);

// A finite double as mantissa * 2^exponent. The mantissa is odd, unless both are zero.
struct Dyadic {
  int64_t mantissa;
  int exponent;
};
Dyadic to_dyadic(double x);
// `x` is finite.
Value rational_from_double(Vm* vm, double x);

}  // namespace jird
