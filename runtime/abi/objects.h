// The inline bodies of prims/objects.def and prims/tables.def.
#pragma once

#include "runtime/abi/core.h"

JIRD_BODY(unbox, jird_value box) { return jird_fields(box)[0]; }
JIRD_BODY(set_box, jird_value box, jird_value v) {
  jird_store(vm, jird_fields(box), v);
  return JIRD_VOID;
}

JIRD_BODY(table_field, jird_value object, jird_value i) { return JIRD_AT(jird_fields(object), i); }
JIRD_BODY(set_table_field, jird_value object, jird_value i, jird_value v) {
  jird_store(vm, &JIRD_AT(jird_fields(object), i), v);
  return JIRD_VOID;
}
JIRD_BODY(table_end, jird_value table) { return jird_fields(table)[3]; }
JIRD_BODY(entry_p, jird_value entries, jird_value i) {
  return jird_boolean(JIRD_AT(jird_fields(entries), i) != JIRD_VACANT);
}

JIRD_BODY(allocated_p, jird_value v) { return jird_boolean(jird_is_pointer(v)); }
JIRD_INLINE jird_value jird_absent(jird_vm* vm) { return JIRD_ABSENT; }

// A numeric vector is named by its kind, which is a constant wherever these are inlined.
JIRD_INLINE int jird_element_shift(jird_kind kind) {
  if (kind == JIRD_BYTEVECTOR || kind == JIRD_S8VECTOR) return 0;
  if (kind <= JIRD_S16VECTOR) return 1;
  return kind <= JIRD_S32VECTOR || kind == JIRD_F32VECTOR ? 2 : 3;
}
JIRD_INLINE jird_kind jird_named_kind(jird_value type) {
  return type == 0 ? JIRD_BYTEVECTOR : (jird_kind)(JIRD_S8VECTOR - 1 + (type >> 3));
}
JIRD_INLINE jird_value jird_element_count(jird_value v, jird_kind kind) {
  return jird_length_of(v) >> jird_element_shift(kind) << 3;
}

JIRD_BODY(numvector_p, jird_value type, jird_value v) {
  return jird_boolean(jird_is_kind(v, jird_named_kind(type)));
}
JIRD_BODY(numvector_has, jird_value type, jird_value v, jird_value index) {
  const jird_kind kind = jird_named_kind(type);
  return jird_boolean(
      JIRD_LIKELY(jird_is_kind(v, kind) && JIRD_IS_INDEX(index, jird_element_count(v, kind))));
}
JIRD_BODY(numvector_length, jird_value type, jird_value v) {
  return jird_element_count(v, jird_named_kind(type));
}

// Objects are words to C, so reading one as another type has to be allowed.
#define JIRD_ELEMENT(type, v, index)                  \
  (__extension__({                                    \
    typedef type __attribute__((may_alias)) aliasing; \
    (aliasing*)jird_bytes(v);                         \
  })[(index) >> 3])

JIRD_INLINE double jird_float_element(jird_vm* vm, jird_value type, jird_value v, jird_value i) {
  return jird_named_kind(type) == JIRD_F32VECTOR ? JIRD_ELEMENT(float, v, i)
                                                 : JIRD_ELEMENT(double, v, i);
}
JIRD_BODY(set_float_element, jird_value type, jird_value v, jird_value i, double x) {
  if (jird_named_kind(type) == JIRD_F32VECTOR) {
    JIRD_ELEMENT(float, v, i) = (float)x;
  } else {
    JIRD_ELEMENT(double, v, i) = x;
  }
  return JIRD_VOID;
}

// The bits of an integer element, extended to 64.
JIRD_INLINE int64_t jird_element_bits(jird_kind kind, jird_value v, jird_value i) {
  switch (kind) {
    case JIRD_BYTEVECTOR:
      return JIRD_ELEMENT(uint8_t, v, i);
    case JIRD_S8VECTOR:
      return JIRD_ELEMENT(int8_t, v, i);
    case JIRD_U16VECTOR:
      return JIRD_ELEMENT(uint16_t, v, i);
    case JIRD_S16VECTOR:
      return JIRD_ELEMENT(int16_t, v, i);
    case JIRD_U32VECTOR:
      return JIRD_ELEMENT(uint32_t, v, i);
    case JIRD_S32VECTOR:
      return JIRD_ELEMENT(int32_t, v, i);
    default:
      return JIRD_ELEMENT(int64_t, v, i);
  }
}
JIRD_INLINE void jird_set_element_bits(jird_kind kind, jird_value v, jird_value i, uint64_t bits) {
  const int shift = jird_element_shift(kind);
  if (shift == 0) JIRD_ELEMENT(uint8_t, v, i) = (uint8_t)bits;
  if (shift == 1) JIRD_ELEMENT(uint16_t, v, i) = (uint16_t)bits;
  if (shift == 2) JIRD_ELEMENT(uint32_t, v, i) = (uint32_t)bits;
  if (shift == 3) JIRD_ELEMENT(uint64_t, v, i) = bits;
}
JIRD_INLINE bool jird_has_signed_elements(jird_kind kind) {
  return kind != JIRD_BYTEVECTOR && (kind - JIRD_S8VECTOR) % 2 == 0;
}

// For elements of up to 32 bits.
JIRD_BODY(small_element, jird_value type, jird_value v, jird_value i) {
  return jird_fixnum(jird_element_bits(jird_named_kind(type), v, i));
}
JIRD_PARTIAL_BODY(quick_element, jird_value type, jird_value v, jird_value i, jird_value* result) {
  const jird_kind kind = jird_named_kind(type);
  const int64_t bits = jird_element_bits(kind, v, i);
  *result = jird_fixnum(bits);
  return jird_fits_fixnum(bits) && (bits >= 0 || jird_has_signed_elements(kind));
}
JIRD_PARTIAL_BODY(quick_set_element, jird_value type, jird_value v, jird_value i, jird_value n,
                  jird_value* result) {
  const jird_kind kind = jird_named_kind(type);
  const int64_t bits = jird_fixnum_value(n);
  const int64_t excess = bits >> ((8 << jird_element_shift(kind)) - 1);
  *result = JIRD_VOID;
  if (excess != 0 && excess != (jird_has_signed_elements(kind) ? -1 : 1)) return false;
  jird_set_element_bits(kind, v, i, bits);
  return true;
}

JIRD_BODY(start_flonum_slots, jird_value record, jird_value position, jird_value count) {
  JIRD_SLOT(record, position) = JIRD_HEADER(JIRD_F64VECTOR, jird_fixnum_value(count) * 8);
  return JIRD_VOID;
}
JIRD_INLINE double jird_flonum_slot(jird_vm* vm, jird_value record, jird_value position) {
  return jird_double_of(JIRD_SLOT(record, position));
}
JIRD_BODY(set_flonum_slot, jird_value record, jird_value position, double x) {
  JIRD_SLOT(record, position) = jird_bits_of(x);
  return JIRD_VOID;
}
