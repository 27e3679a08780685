// Numbers of any kind: what the bodies of the numeric primitives share.
#pragma once

#include <cmath>

#include "runtime/control/type_errors.h"
#include "runtime/heap/objects.h"
#include "runtime/numbers/rational.h"
#include "runtime/prims.h"

namespace jird {

inline bool is_cpxnum(Value v) { return jird_is_kind(v, JIRD_CPXNUM); }
inline bool is_exact_rational(Value v) { return is_exact_integer(v) || is_ratnum(v); }
inline bool is_real(Value v) { return jird_is_flonum(v) || is_exact_rational(v); }

// The two parts of a cpxnum are exact or inexact each on its own, as in Gambit.
inline Value real_part(Value z) { return jird_real_part(nullptr, z); }
inline Value imag_part(Value z) { return jird_imag_part(nullptr, z); }
inline bool is_exact(Value z) {
  return !jird_is_flonum(real_part(z)) && !jird_is_flonum(imag_part(z));
}

inline Value make_rectangular(Vm* vm, Value real, Value imag) {
  return imag == kZero ? real : make_object_inline(vm, JIRD_CPXNUM, {real, imag});
}
inline Value make_inexact_complex(Vm* vm, double real, double imag) {
  return make_rectangular(vm, jird_flonum(vm, real), jird_flonum(vm, imag));
}

inline double to_double(Vm* vm, Value real) {
  if (jird_is_fixnum(real)) return static_cast<double>(jird_fixnum_value(real));
  return jird_is_flonum(real) ? jird_flonum_value(real) : rational_to_double(vm, real);
}

// Whether `to_double` gave a result with all of its precision: only exact reals can lose it.
inline bool in_double_range(Value real, double converted) {
  return std::isnormal(converted) || real == kZero || jird_is_flonum(real);
}

inline bool is_negative(Value real) {
  return jird_is_flonum(real) ? jird_flonum_value(real) < 0 : rational_is_negative(real);
}

// Of all the integers that make up a number.
uint64_t exact_bits(Value z);

// Each blames `a`, unless that is of the right type.
inline Value fail_not_number(Vm* vm, Value a, Value b = JIRD_FALSE) {
  return blame_operand(vm, is_number(a), fail_expected(vm, "a number", is_number(a) ? b : a));
}
inline Value fail_not_real(Vm* vm, Value a, Value b = JIRD_FALSE) {
  return blame_operand(vm, is_real(a), fail_expected(vm, "a real number", is_real(a) ? b : a));
}
inline Value fail_division_by_zero(Vm* vm, Value a, Value b) {
  return fail(vm, "division by zero:", {a, b}, ErrorKind::DivideByZero);
}

}  // namespace jird
