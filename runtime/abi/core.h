// The bodies of prims/core.def, and the inline ones of prims/control.def.
#pragma once

#include "runtime/abi/records.h"

JIRD_BODY(eq_p, jird_value a, jird_value b) { return jird_boolean(a == b); }
JIRD_PARTIAL_BODY(quick_eqv_p, jird_value a, jird_value b, jird_value* result) {
  *result = jird_boolean(a == b);
  return a == b || jird_is_eqv_only_to_itself(a);
}
JIRD_INLINE jird_value jird_void_value(jird_vm* vm) { return JIRD_VOID; }
JIRD_INLINE jird_value jird_eof_object(jird_vm* vm) { return JIRD_EOF; }

JIRD_BODY(car, jird_value pair) { return JIRD_CAR(pair); }
JIRD_BODY(cdr, jird_value pair) { return JIRD_CDR(pair); }
JIRD_BODY(set_car, jird_value pair, jird_value v) {
  jird_store(vm, &JIRD_CAR(pair), v);
  return JIRD_VOID;
}
JIRD_BODY(set_cdr, jird_value pair, jird_value v) {
  jird_store(vm, &JIRD_CDR(pair), v);
  return JIRD_VOID;
}

// The kind of a vector is 0, so the shift leaves the tag of a fixnum.
JIRD_BODY(vector_length, jird_value vector) { return JIRD_WORDS(vector, JIRD_TAG_VECTOR)[0] >> 13; }
JIRD_BODY(vector_ref, jird_value vector, jird_value index) {
  return JIRD_AT(jird_vector_items(vector), index);
}
JIRD_BODY(vector_set, jird_value vector, jird_value index, jird_value v) {
  jird_store(vm, &JIRD_AT(jird_vector_items(vector), index), v);
  return JIRD_VOID;
}

JIRD_BODY(bytevector_length, jird_value bytes) { return jird_length_of(bytes) << 3; }
JIRD_BODY(bytevector_ref, jird_value bytes, jird_value index) {
  return jird_fixnum(jird_bytes(bytes)[index >> 3]);
}
JIRD_BODY(bytevector_set, jird_value bytes, jird_value index, jird_value byte) {
  jird_bytes(bytes)[index >> 3] = (uint8_t)(byte >> 3);
  return JIRD_VOID;
}
JIRD_BODY(string_length, jird_value string) { return jird_length_of(string) << 3; }

JIRD_BODY(cell_ref, jird_value cell) { return jird_fields(cell)[0]; }
JIRD_BODY(cell_set, jird_value cell, jird_value v) {
  jird_store(vm, jird_fields(cell), v);
  return JIRD_VOID;
}

JIRD_INLINE size_t jird_count_values(jird_value v) {
  return jird_is_kind(v, JIRD_VALUES) ? jird_length_of(v) : 1;
}
JIRD_PARTIAL_BODY(has_values, jird_value v, jird_value count, jird_value* result) {
  *result = JIRD_VOID;
  return jird_count_values(v) == count >> 3;
}
JIRD_BODY(values_count, jird_value v) { return jird_fixnum((int64_t)jird_count_values(v)); }
JIRD_BODY(values_ref, jird_value values, jird_value index) {
  return JIRD_AT(jird_fields(values), index);
}

JIRD_BODY(root, jird_value index) { return JIRD_AT(vm->roots, index); }
JIRD_BODY(set_root, jird_value index, jird_value v) {
  JIRD_AT(vm->roots, index) = v;
  return JIRD_VOID;
}
// A site is aligned, so its address passes for a fixnum.
JIRD_INLINE jird_value jird_current_site(jird_vm* vm) { return (jird_value)vm->site; }
JIRD_BODY(set_site, jird_value site) {
  vm->site = (const jird_site*)site;
  return JIRD_VOID;
}
