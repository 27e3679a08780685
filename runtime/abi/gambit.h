// What the C of a user's module starts with: Gambit's names for jird's values.
//
// There are no still objects. A value is good until C returns to Scheme or calls it back.
#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE 1
#endif
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <wchar.h>

#include "runtime/abi/foreign_calls.h"

typedef long ___WORD;
typedef long ___SCMOBJ;
typedef int ___BOOL;
typedef int8_t ___S8;
typedef uint8_t ___U8;
typedef int16_t ___S16;
typedef uint16_t ___U16;
typedef int32_t ___S32;
typedef uint32_t ___U32;
typedef int64_t ___S64;
typedef uint64_t ___U64;
typedef float ___F32;
typedef double ___F64;
typedef size_t ___SIZE_T;
typedef ssize_t ___SSIZE_T;
typedef ssize_t ___SIZE_TS;
typedef ptrdiff_t ___PTRDIFF_T;
typedef uint8_t ___ISO_8859_1;
typedef uint16_t ___UCS_2;
typedef uint32_t ___UCS_4;
typedef char* ___UTF_8STRING;
typedef jird_vm* ___processor_state;

// Each module that has C sets it before any of that runs.
__attribute__((weak, visibility("hidden"))) jird_vm* ___vm;
extern jird_vm* ___ps __asm__("___vm");

#define ___PSTATE ___vm
#define ___GET_PSTATE() ___vm
#define ___PSD
#define ___PSP
#define ___EXT(function) function
#define ___HIDDEN static
#define ___CAST(type, value) ((type)(value))
#define ___LITTLE_ENDIAN

#define ___NO_ERR 0
#define ___UNKNOWN_ERR (-1)
#define ___HEAP_OVERFLOW_ERR (-2)
#define ___RETURN_POS 127

// Immediate values.

#define ___FAL ((___SCMOBJ)JIRD_FALSE)
#define ___TRU ((___SCMOBJ)JIRD_TRUE)
#define ___NUL ((___SCMOBJ)JIRD_NULL)
#define ___VOID ((___SCMOBJ)JIRD_VOID)
#define ___EOF ((___SCMOBJ)JIRD_EOF)
#define ___ABSENT ((___SCMOBJ)JIRD_ABSENT)
#define ___FIX(n) ((___SCMOBJ)jird_fixnum(n))
#define ___CHR(code) ((___SCMOBJ)jird_char(code))
#define ___BOOLEAN(truth) ((___SCMOBJ)jird_boolean(truth))
#define ___ORD(v) jird_char_code(v)
#define ___F64UNBOX(v) jird_flonum_value(v)
#define ___FLONUM_VAL(v) jird_flonum_value(v)
#define ___F64BOX(x) ((___SCMOBJ)jird_flonum(___vm, x))

JIRD_INLINE long ___INT(jird_value v) {
  return jird_is_char(v) ? jird_char_code(v) : jird_fixnum_value(v);
}

#define ___EQP(a, b) ((a) == (b))
#define ___FALSEP(v) ((v) == ___FAL)
#define ___NULLP(v) ((v) == ___NUL)
#define ___FIXNUMP(v) jird_is_fixnum(v)
#define ___FLONUMP(v) jird_is_flonum(v)
#define ___CHARP(v) jird_is_char(v)
#define ___PAIRP(v) jird_is_pair(v)
#define ___VECTORP(v) jird_is_vector(v)
#define ___PROCEDUREP(v) jird_is_procedure(v)
#define ___SYMBOLP(v) jird_is_kind(v, JIRD_SYMBOL)
#define ___STRINGP(v) jird_is_kind(v, JIRD_STRING)
#define ___FOREIGNP(v) jird_is_kind(v, JIRD_FOREIGN)
#define ___U8VECTORP(v) jird_is_kind(v, JIRD_BYTEVECTOR)
#define ___F64VECTORP(v) jird_is_kind(v, JIRD_F64VECTOR)

// The parts of objects. Indexes and lengths are fixnums, but for ___FIELD.

#define ___BODY(v) ((___WORD*)((v) & ~7L) + 1)
#define ___BODY_AS(v, tag) ___BODY(v)
#define ___HEADER(v) (___BODY(v)[-1])
#define ___FIELD(v, i) (___BODY(v)[i] + 0)
#define ___CAR(pair) ((___SCMOBJ)JIRD_CAR(pair))
#define ___CDR(pair) ((___SCMOBJ)JIRD_CDR(pair))
#define ___SETCAR(pair, v) jird_store(___vm, &JIRD_CAR(pair), jird_unpin(v));
#define ___SETCDR(pair, v) jird_store(___vm, &JIRD_CDR(pair), jird_unpin(v));
#define ___VECTORLENGTH(v) ___FIX(jird_vector_size(v))
#define ___VECTORREF(v, i) ___FIELD(v, ___INT(i))
#define ___VECTORSET(v, i, item) \
  jird_store(___vm, jird_vector_items(v) + ___INT(i), jird_unpin(item));
#define ___STRINGLENGTH(v) ___FIX(jird_length_of(v))
#define ___U8VECTORLENGTH(v) ___FIX(jird_length_of(v))
#define ___U8VECTORREF(v, i) ___FIX(jird_bytes(v)[___INT(i)])
#define ___U8VECTORSET(v, i, byte) jird_bytes(v)[___INT(i)] = ___INT(byte);
#define ___F32VECTORLENGTH(v) ___FIX(jird_length_of(v) / sizeof(float))
#define ___F64VECTORLENGTH(v) ___FIX(jird_length_of(v) / sizeof(double))
#define ___F64VECTORREF(v, i) (((double*)___BODY(v))[___INT(i)])
#define ___F64VECTORSET(v, i, x) ___F64VECTORREF(v, i) = (x);

JIRD_INLINE size_t ___HD_BYTES(jird_value header) {
  return (header >> 16) * ((uint8_t)(header >> 8) < JIRD_STRING ? sizeof(jird_value) : 1);
}

JIRD_INLINE ___SCMOBJ ___STRINGREF(jird_value string, jird_value index) {
  const jird_value body = jird_fields(string)[0];
  return ___CHR(jird_kind_of(body) == JIRD_WIDE_CHARS ? ((uint32_t*)jird_bytes(body))[___INT(index)]
                                                      : jird_bytes(body)[___INT(index)]);
}

// New objects. A fixnum in place of one is an error code.

#define ___sU8VECTOR JIRD_BYTEVECTOR
#define ___sF32VECTOR JIRD_F32VECTOR
#define ___sF64VECTOR JIRD_F64VECTOR

JIRD_INLINE ___SCMOBJ jird_object_or_code(jird_value v) {
  return v == JIRD_FAILED ? ___FIX(___HEAP_OVERFLOW_ERR) : v;
}

JIRD_INLINE ___SCMOBJ ___make_pair(jird_vm* ps, ___SCMOBJ car, ___SCMOBJ cdr) {
  return jird_new_pair(___vm, jird_unpin(car), jird_unpin(cdr));
}
JIRD_INLINE ___SCMOBJ ___make_vector(jird_vm* ps, size_t length, ___SCMOBJ fill) {
  return jird_object_or_code(jird_new_vector(___vm, length, jird_unpin(fill)));
}
JIRD_INLINE ___SCMOBJ ___alloc_scmobj(jird_vm* ps, jird_kind kind, size_t size) {
  return jird_object_or_code(jird_new_bytes(___vm, kind, size));
}

JIRD_INLINE void ___release_scmobj(___SCMOBJ v) {}
JIRD_INLINE void ___release_string(void* text) { free(text); }
JIRD_INLINE void ___release_string_list(void* list) { free(list); }
JIRD_INLINE void* ___alloc_mem(size_t size) { return malloc(size); }
JIRD_INLINE void ___free_mem(void* block) { free(block); }

// Conversions, which give an error code: ___SCMOBJ_to_NAME(v, &c, position) and
// ___NAME_to_SCMOBJ(ps, c, &v, position).

#define JIRD_GAMBIT_CONVERSIONS(name, type, check, to_c, from_c)                                 \
  JIRD_INLINE ___SCMOBJ ___SCMOBJ_to_##name(___SCMOBJ v, type* c, int position) {                \
    if (!(check)) return ___FIX(___UNKNOWN_ERR);                                                 \
    *c = (to_c);                                                                                 \
    return ___FIX(___NO_ERR);                                                                    \
  }                                                                                              \
  JIRD_INLINE ___SCMOBJ ___##name##_to_SCMOBJ(jird_vm* ps, type c, ___SCMOBJ* v, int position) { \
    *v = (from_c);                                                                               \
    return ___FIX(*v == JIRD_FAILED ? ___UNKNOWN_ERR : ___NO_ERR);                               \
  }
#define JIRD_GAMBIT_INTEGER(name, type)                                                         \
  JIRD_GAMBIT_CONVERSIONS(name, type, JIRD_CHECK_INTEGER(___vm, v, type), jird_integer_bits(v), \
                          JIRD_FROM_C_INTEGER(___vm, c, type))
#define JIRD_GAMBIT_STRING(name, nullable, encoding)                                   \
  JIRD_GAMBIT_CONVERSIONS(                                                             \
      name, char*, (nullable && v == ___FAL) || jird_check_string(___vm, v, encoding), \
      jird_to_c_string(v, encoding),                                                   \
      nullable || c != NULL ? jird_from_c_string(___vm, c, encoding) : jird_fail_null(___vm))

JIRD_GAMBIT_INTEGER(INT, int)
JIRD_GAMBIT_INTEGER(UINT, unsigned)
JIRD_GAMBIT_INTEGER(LONG, long)
JIRD_GAMBIT_INTEGER(ULONG, unsigned long)
JIRD_GAMBIT_INTEGER(S32, ___S32)
JIRD_GAMBIT_INTEGER(U32, ___U32)
JIRD_GAMBIT_INTEGER(S64, ___S64)
JIRD_GAMBIT_INTEGER(U64, ___U64)
JIRD_GAMBIT_INTEGER(SIZE_T, size_t)
JIRD_GAMBIT_CONVERSIONS(DOUBLE, double, jird_check_flonum(___vm, v), jird_flonum_value(v),
                        jird_flonum(___vm, c))
JIRD_GAMBIT_STRING(CHARSTRING, true, JIRD_LATIN_1)
JIRD_GAMBIT_STRING(NONNULLCHARSTRING, false, JIRD_LATIN_1)
JIRD_GAMBIT_STRING(UTF_8STRING, true, JIRD_UTF_8)
JIRD_GAMBIT_STRING(NONNULLUTF_8STRING, false, JIRD_UTF_8)

// The pieces of a user's conversion.
#define JIRD_GAMBIT_BEGIN(conversion) if ((___err = (conversion)) == ___FIX(___NO_ERR)) {
#define ___BEGIN_CFUN_SCMOBJ_TO_INT(v, c, i) JIRD_GAMBIT_BEGIN(___SCMOBJ_to_INT(v, &c, i))
#define ___BEGIN_CFUN_SCMOBJ_TO_DOUBLE(v, c, i) JIRD_GAMBIT_BEGIN(___SCMOBJ_to_DOUBLE(v, &c, i))
#define ___BEGIN_SFUN_INT_TO_SCMOBJ(c, v, i) JIRD_GAMBIT_BEGIN(___INT_to_SCMOBJ(___vm, c, &v, i))
#define ___BEGIN_SFUN_DOUBLE_TO_SCMOBJ(c, v, i) \
  JIRD_GAMBIT_BEGIN(___DOUBLE_to_SCMOBJ(___vm, c, &v, i))
#define ___END_CFUN_SCMOBJ_TO_INT(v, c, i) }
#define ___END_CFUN_SCMOBJ_TO_DOUBLE(v, c, i) }
#define ___END_SFUN_INT_TO_SCMOBJ(c, v, i) }
#define ___END_SFUN_DOUBLE_TO_SCMOBJ(c, v, i) }
