// The inline bodies of prims/numbers.def.
#pragma once

#include "runtime/abi/arithmetic.h"
#include "runtime/abi/bits.h"

#define JIRD_FLONUM_BODY(id, ...) JIRD_INLINE double jird_fl_##id(jird_vm* vm, __VA_ARGS__)

JIRD_BODY(fx_itself, jird_value n) { return n; }
JIRD_BODY(fx_even_p, jird_value n) { return jird_boolean((n & jird_fixnum(1)) == 0); }

JIRD_PARTIAL_BODY(fx_abs, jird_value n, jird_value* result) {
  *result = (int64_t)n < 0 ? -n : n;
  return (int64_t)*result >= 0;
}
JIRD_FLONUM_BODY(abs, double x) { return __builtin_fabs(x); }

JIRD_BODY(fx_min, jird_value a, jird_value b) { return (int64_t)a < (int64_t)b ? a : b; }
JIRD_BODY(fx_max, jird_value a, jird_value b) { return (int64_t)a > (int64_t)b ? a : b; }
// A NaN on either side is the result.
JIRD_FLONUM_BODY(min, double a, double b) { return a < b || __builtin_isnan(a) ? a : b; }
JIRD_FLONUM_BODY(max, double a, double b) { return a > b || __builtin_isnan(a) ? a : b; }

JIRD_PARTIAL_BODY(fx_floor_quotient, jird_value a, jird_value b, jird_value* result) {
  if (JIRD_UNLIKELY((int64_t)b <= 0)) return false;
  *result = jird_fixnum((int64_t)a / (int64_t)b - ((int64_t)a % (int64_t)b < 0));
  return true;
}

// Baseline x86-64 has no instruction that rounds, and libm's functions are calls. Doubles from 2^52
// have no fraction, so adding that rounds to the nearest integer, and a tie to the even one.
JIRD_FLONUM_BODY(round, double x) {
  double size = __builtin_fabs(x);
  return size < 0x1p52 ? __builtin_copysign(size + 0x1p52 - 0x1p52, x) : x;
}
JIRD_FLONUM_BODY(floor, double x) {
  double nearest = jird_fl_round(vm, x);
  return nearest - (nearest > x ? 1.0 : 0.0);
}
JIRD_FLONUM_BODY(ceiling, double x) { return -jird_fl_floor(vm, -x); }
JIRD_FLONUM_BODY(truncate, double x) {
  return __builtin_copysign(jird_fl_floor(vm, __builtin_fabs(x)), x);
}

JIRD_BODY(fl_finite_p, double x) { return jird_boolean(__builtin_isfinite(x)); }
JIRD_BODY(fl_integer_p, double x) { return jird_boolean(x - jird_fl_round(vm, x) == 0); }

JIRD_PARTIAL_BODY(fl_exact, double x, jird_value* result) {
  if (JIRD_UNLIKELY(!(__builtin_fabs(x) < 0x1p60))) return false;
  *result = jird_fixnum((int64_t)x);
  return (double)(int64_t)x == x;
}

JIRD_PARTIAL_BODY(fl_sqrt, double x, double* result) {
  if (JIRD_UNLIKELY(!(x >= 0))) return false;
  *result = __builtin_sqrt(x);
  return true;
}
JIRD_FLONUM_BODY(real_sqrt, double x) { return __builtin_sqrt(x); }
JIRD_PARTIAL_BODY(fl_log, double x, double* result) {
  if (JIRD_UNLIKELY(x < 0)) return false;
  *result = __builtin_log(x);
  return true;
}
JIRD_FLONUM_BODY(exp, double x) { return __builtin_exp(x); }
JIRD_FLONUM_BODY(sin, double x) { return __builtin_sin(x); }
JIRD_FLONUM_BODY(cos, double x) { return __builtin_cos(x); }
JIRD_FLONUM_BODY(tan, double x) { return __builtin_tan(x); }
JIRD_FLONUM_BODY(atan, double x) { return __builtin_atan(x); }
JIRD_FLONUM_BODY(atan2, double y, double x) { return __builtin_atan2(y, x); }

JIRD_BODY(real_part, jird_value z) { return jird_is_kind(z, JIRD_CPXNUM) ? jird_fields(z)[0] : z; }
JIRD_BODY(imag_part, jird_value z) {
  return jird_is_kind(z, JIRD_CPXNUM) ? jird_fields(z)[1] : jird_fixnum(0);
}
