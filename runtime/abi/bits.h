// The inline bodies of the operations on bits. A fixnum's tag is zero, so most work on tagged
// words.
#pragma once

#include "runtime/abi/arithmetic.h"

JIRD_BODY(fx_and, jird_value a, jird_value b) { return a & b; }
JIRD_BODY(fx_ior, jird_value a, jird_value b) { return a | b; }
JIRD_BODY(fx_xor, jird_value a, jird_value b) { return a ^ b; }

JIRD_BODY(fx_shift_right, jird_value n, jird_value count) {
  return jird_fixnum((int64_t)n >> (count < jird_fixnum(60) ? (count >> 3) + 3 : 63));
}
JIRD_BODY(fx_logical_shift, jird_value n, jird_value count) {
  return count < jird_fixnum(61) ? n >> ((count >> 3) + 3) << 3 : 0;
}
JIRD_BODY(small_shift, jird_value n, jird_value count) {
  if ((int64_t)count < 0) return jird_fx_shift_right(vm, n, -count);
  return count < jird_fixnum(61) ? n << (count >> 3) : 0;
}
JIRD_PARTIAL_BODY(fx_shift, jird_value n, jird_value count, jird_value* result) {
  *result = jird_small_shift(vm, n, count);
  if ((int64_t)count < 0) return true;
  return count < jird_fixnum(61) && (int64_t)*result >> (count >> 3) == (int64_t)n;
}

// The bits of a fixnum that differ from its sign.
JIRD_INLINE uint64_t jird_unlike_sign(jird_value n) {
  return (n ^ (uint64_t)((int64_t)n >> 63)) >> 3;
}

JIRD_BODY(fx_bit_count, jird_value n) {
  return jird_fixnum(__builtin_popcountll(jird_unlike_sign(n)));
}
JIRD_BODY(fx_length, jird_value n) {
  return jird_fixnum(63 - __builtin_clzll(jird_unlike_sign(n) << 1 | 1));
}
JIRD_BODY(fx_bit_set_p, jird_value index, jird_value n) {
  return jird_boolean((jird_fx_shift_right(vm, n, index) & jird_fixnum(1)) != 0);
}

JIRD_BODY(wrap_add, jird_value a, jird_value b) { return jird_small_add(vm, a, b); }
JIRD_BODY(wrap_subtract, jird_value a, jird_value b) { return jird_small_subtract(vm, a, b); }
JIRD_BODY(wrap_multiply, jird_value a, jird_value b) { return jird_small_multiply(vm, a, b); }
