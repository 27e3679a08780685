// What the C that is generated for `c-lambda` and `c-define` calls.
//
// A value goes to C in two steps: a check, which leaves a failure if it gives false, and a
// conversion, which cannot fail. A conversion from C may give JIRD_FAILED.
#pragma once

#include "runtime/abi/foreign.h"

enum { JIRD_MOST_FOREIGN_ARGUMENTS = 64 };

// Calls a `c-lambda` on an array. An unboxed double is passed as its bits.
typedef struct {
  size_t count;
  uint64_t objects;  // bit i says that parameter i is a `scheme-object`
  jird_value (*call)(jird_vm*, const jird_value*);
} jird_foreign_entry;

// Numbers and characters.

JIRD_EXTERN JIRD_COLD bool jird_check_wide_integer(jird_vm* vm, jird_value v, int bits,
                                                   bool is_signed);
JIRD_EXTERN JIRD_COLD jird_value jird_wide_integer(jird_vm* vm, uint64_t bits, bool is_signed);
JIRD_EXTERN bool jird_check_flonum(jird_vm* vm, jird_value v);
JIRD_EXTERN bool jird_check_char(jird_vm* vm, jird_value v, uint32_t most);
JIRD_EXTERN jird_value jird_from_c_char(jird_vm* vm, uint32_t code);

JIRD_INLINE bool jird_check_integer(jird_vm* vm, jird_value v, int bits, bool is_signed) {
  const int64_t excess = jird_fixnum_value(v) >> (is_signed || bits == 64 ? bits - 1 : bits);
  return JIRD_LIKELY(jird_is_fixnum(v) && (excess == 0 || (is_signed && excess == -1))) ||
         jird_check_wide_integer(vm, v, bits, is_signed);
}

JIRD_INLINE uint64_t jird_integer_bits(jird_value v) {
  if (JIRD_LIKELY(jird_is_fixnum(v))) return (uint64_t)jird_fixnum_value(v);
  return jird_kind_of(v) == JIRD_NEGATIVE_BIGNUM ? -jird_fields(v)[0] : jird_fields(v)[0];
}

JIRD_INLINE jird_value jird_from_c_integer(jird_vm* vm, uint64_t bits, bool is_signed) {
  const bool fits = jird_fits_fixnum((int64_t)bits) && (is_signed || (int64_t)bits >= 0);
  return JIRD_LIKELY(fits) ? jird_fixnum((int64_t)bits) : jird_wide_integer(vm, bits, is_signed);
}

#define JIRD_CHECK_INTEGER(vm, v, type) jird_check_integer(vm, v, 8 * sizeof(type), (type)(-1) < 0)
#define JIRD_FROM_C_INTEGER(vm, n, type) jird_from_c_integer(vm, (uint64_t)(n), (type)(-1) < 0)

// Strings, and lists of them that end in null. #f stands for null. Each conversion to C gives one
// block from `malloc`.

typedef enum { JIRD_LATIN_1, JIRD_UTF_8, JIRD_UTF_16, JIRD_UCS_2, JIRD_UCS_4 } jird_c_encoding;

JIRD_EXTERN bool jird_check_string(jird_vm* vm, jird_value v, jird_c_encoding encoding);
JIRD_EXTERN void* jird_to_c_string(jird_value v, jird_c_encoding encoding);
JIRD_EXTERN jird_value jird_from_c_string(jird_vm* vm, const void* text, jird_c_encoding encoding);
JIRD_EXTERN bool jird_check_strings(jird_vm* vm, jird_value v, jird_c_encoding encoding);
JIRD_EXTERN void* jird_to_c_strings(jird_value v, jird_c_encoding encoding);
JIRD_EXTERN jird_value jird_from_c_strings(jird_vm* vm, const void* list, jird_c_encoding encoding);

// Pointers.

JIRD_EXTERN JIRD_COLD bool jird_check_tags(jird_vm* vm, jird_value v,
                                           const jird_foreign_type* type);
JIRD_EXTERN jird_value jird_from_c_pointer(jird_vm* vm, const void* pointer,
                                           const jird_foreign_type* type);
// The object points to a copy of the bytes.
JIRD_EXTERN jird_value jird_from_c_struct(jird_vm* vm, const void* bytes, size_t size,
                                          const jird_foreign_type* type);
// Makes `owner` live as long as `part`, if that is a foreign object.
JIRD_EXTERN void jird_keep_owner(jird_vm* vm, jird_value part, jird_value owner);
JIRD_EXTERN jird_value jird_fail_null(jird_vm* vm);

JIRD_INLINE bool jird_check_pointer(jird_vm* vm, jird_value v, const jird_foreign_type* type) {
  return JIRD_LIKELY(jird_is_kind(v, JIRD_FOREIGN) && jird_foreign_type_of(v)->tag == type->tag &&
                     jird_pointer_of(v) != NULL) ||
         jird_check_tags(vm, v, type);
}

// Callbacks.

typedef struct jird_callback {
  const char* name;
  void (*function)(void);
  jird_value procedure;  // 0 until its definition has run
  struct jird_callback* next;
} jird_callback;

JIRD_EXTERN void jird_define_callback(jird_vm* vm, jird_callback* callback, jird_value procedure);
JIRD_EXTERN bool jird_check_function(jird_vm* vm, jird_value v);
JIRD_EXTERN void* jird_to_c_function(jird_value v);
JIRD_EXTERN jird_value jird_from_c_function(jird_vm* vm, const void* function);

// The object itself, if `v` is what C was given in its place so that it would not move.
JIRD_EXTERN jird_value jird_unpin(jird_value v);
// Null if an earlier callback has escaped, so that only C is left to finish.
JIRD_EXTERN jird_vm* jird_enter_callback(const jird_callback* callback);
// JIRD_FAILED if the procedure has escaped.
JIRD_EXTERN jird_value jird_call_back(jird_vm* vm, const jird_callback* callback,
                                      const jird_value* args, size_t count);
// After a failure to convert an argument or the result: it is raised once C has returned.
JIRD_EXTERN void jird_fail_callback(jird_vm* vm, const jird_callback* callback);

// For gambit.h, and for conversions that the user wrote.

JIRD_EXTERN jird_value jird_fail_conversion(jird_vm* vm, jird_value message);
JIRD_EXTERN jird_value jird_new_pair(jird_vm* vm, jird_value car, jird_value cdr);
JIRD_EXTERN jird_value jird_new_vector(jird_vm* vm, size_t length, jird_value fill);
JIRD_EXTERN jird_value jird_new_bytes(jird_vm* vm, jird_kind kind, size_t size);
