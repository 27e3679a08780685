// The inline specials of prims/arithmetic.def. Fixnums are added and compared in tagged form.
#pragma once

#include "runtime/abi/vm.h"

#define JIRD_OPERATOR(id, op, overflows, right)                                         \
  JIRD_PARTIAL_BODY(fx_##id, jird_value a, jird_value b, jird_value* result) {          \
    int64_t exact;                                                                      \
    bool overflow = overflows((int64_t)a, (int64_t)(right), &exact);                    \
    *result = (jird_value)exact;                                                        \
    return !overflow;                                                                   \
  }                                                                                     \
  JIRD_BODY(small_##id, jird_value a, jird_value b) { return a op(jird_value)(right); } \
  JIRD_INLINE double jird_fl_##id(jird_vm* vm, double a, double b) { return a op b; }

JIRD_OPERATOR(add, +, __builtin_add_overflow, b)
JIRD_OPERATOR(subtract, -, __builtin_sub_overflow, b)
JIRD_OPERATOR(multiply, *, __builtin_mul_overflow, jird_fixnum_value(b))

JIRD_INLINE double jird_fl_divide(jird_vm* vm, double a, double b) { return a / b; }

#define JIRD_COMPARISON(id, op)                    \
  JIRD_BODY(fx_##id, jird_value a, jird_value b) { \
    return jird_boolean((int64_t)a op(int64_t) b); \
  }                                                \
  JIRD_BODY(fl_##id, double a, double b) { return jird_boolean(a op b); }

JIRD_COMPARISON(equal_to, ==)
JIRD_COMPARISON(less, <)
JIRD_COMPARISON(greater, >)
JIRD_COMPARISON(at_most, <=)
JIRD_COMPARISON(at_least, >=)

JIRD_BODY(small_quotient, jird_value a, jird_value b) {
  return jird_fixnum((int64_t)a / (int64_t)b);
}
JIRD_BODY(small_remainder, jird_value a, jird_value b) {
  return (jird_value)((int64_t)a % (int64_t)b);
}
JIRD_BODY(small_modulo, jird_value a, jird_value b) {
  jird_value remainder = jird_small_remainder(vm, a, b);
  return (int64_t)remainder < 0 ? remainder + b : remainder;
}

#define JIRD_DIVISION(id)                                                      \
  JIRD_PARTIAL_BODY(fx_##id, jird_value a, jird_value b, jird_value* result) { \
    if (JIRD_UNLIKELY((int64_t)b <= 0)) return false;                          \
    *result = jird_small_##id(vm, a, b);                                       \
    return true;                                                               \
  }

JIRD_DIVISION(quotient)
JIRD_DIVISION(remainder)
JIRD_DIVISION(modulo)

JIRD_PARTIAL_BODY(fx_negate, jird_value a, jird_value* result) {
  return jird_fx_subtract(vm, 0, a, result);
}
JIRD_INLINE double jird_fl_negate(jird_vm* vm, double a) { return -a; }

JIRD_INLINE double jird_fx_inexact(jird_vm* vm, jird_value a) {
  return (double)jird_fixnum_value(a);
}
JIRD_INLINE double jird_fl_inexact(jird_vm* vm, double a) { return a; }
