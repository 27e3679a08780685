// How Scheme values are laid out. Plain C, because generated code includes it.
//
//   low bits  value       what the word, or the memory it points to, holds
//   000       fixnum      61-bit integer
//   001       flonum      a self-tagged double
//   010       immediate   constants and characters; also headers, which are never values
//   011       pair        car, cdr
//   100       vector      header, elements
//   101       procedure   header, code, captured values
//   110       record      header, record type, fields
//   111       object      header, contents according to its kind
//
// A header is `length << 16 | kind << 8 | 0xFA`.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `nodebug` gives such code the line of the Scheme that it stands for.
#define JIRD_INLINE static inline __attribute__((always_inline, unused, nodebug))
#define JIRD_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define JIRD_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef uint64_t jird_value;

enum {
  JIRD_TAG_FIXNUM,
  JIRD_TAG_FLONUM,
  JIRD_TAG_IMMEDIATE,
  JIRD_TAG_PAIR,
  JIRD_TAG_VECTOR,
  JIRD_TAG_PROCEDURE,
  JIRD_TAG_RECORD,
  JIRD_TAG_OBJECT,
};

#define JIRD_FALSE ((jird_value)0x02)
#define JIRD_TRUE ((jird_value)0x12)
#define JIRD_NULL ((jird_value)0x22)
#define JIRD_VOID ((jird_value)0x32)
#define JIRD_EOF ((jird_value)0x42)
// Fills a variable until its definition has run.
#define JIRD_UNDEFINED ((jird_value)0x52)
// What a primitive returns after leaving an error in `vm->failure`.
#define JIRD_FAILED ((jird_value)0x62)
// Gerbil's #!key, #!optional, #!rest, #!unbound, #!absent, #!unused and #!deleted.
#define JIRD_KEY_MARKER ((jird_value)0x72)
#define JIRD_OPTIONAL_MARKER ((jird_value)0x82)
#define JIRD_REST_MARKER ((jird_value)0x92)
#define JIRD_UNBOUND ((jird_value)0xA2)
#define JIRD_ABSENT ((jird_value)0xB2)
#define JIRD_UNUSED ((jird_value)0xC2)
#define JIRD_DELETED ((jird_value)0xD2)
// Stands for the key of a removed entry of a hash table. No program ever sees it.
#define JIRD_VACANT ((jird_value)0xE2)

enum { JIRD_CHAR_MARK = 0x0A, JIRD_FORWARD_MARK = 0xF2, JIRD_HEADER_MARK = 0xFA };

typedef enum {
  // The length counts the words after the header, and each is a value.
  JIRD_VECTOR,
  JIRD_RECORD,
  JIRD_RECORD_TYPE,  // name, list of field names
  JIRD_CELL,         // the value of an assigned variable
  JIRD_VALUES,       // zero, or two or more, results
  JIRD_SYMBOL,       // name (a string), hash (a fixnum, negative if it is not interned)
  JIRD_KEYWORD,      // the same; the name has no colon
  JIRD_BOX,
  JIRD_TABLE,
  JIRD_SYNTAX,  // the address of a syntax object of the expander, which passes for a fixnum
  JIRD_RATNUM,  // numerator, denominator
  JIRD_CPXNUM,  // real part, imaginary part
  JIRD_PORT,
  JIRD_ERROR,
  JIRD_FOREIGN,  // see runtime/abi/foreign.h
  // The length counts words, and not all are values.
  JIRD_PROCEDURE,
  JIRD_FRAMES,        // the frames below (or #f), then stack frames
  JIRD_WEAK_ENTRIES,  // of a hash table that does not keep its keys or its values alive
  // The length counts characters; the one word after the header is a NARROW or WIDE body.
  JIRD_STRING,
  // The length counts bytes, which the collector does not read.
  JIRD_BYTEVECTOR,
  JIRD_NARROW_CHARS,  // Latin-1
  JIRD_WIDE_CHARS,    // UTF-32
  JIRD_BOXED_FLONUM,
  JIRD_POSITIVE_BIGNUM,  // 64-bit limbs of the magnitude, least significant first
  JIRD_NEGATIVE_BIGNUM,
  JIRD_S8VECTOR,
  JIRD_U16VECTOR,
  JIRD_S16VECTOR,
  JIRD_U32VECTOR,
  JIRD_S32VECTOR,
  JIRD_U64VECTOR,
  JIRD_S64VECTOR,
  JIRD_F32VECTOR,
  JIRD_F64VECTOR,
} jird_kind;

#define JIRD_HEADER(kind, length) \
  ((jird_value)(length) << 16 | (jird_value)(kind) << 8 | JIRD_HEADER_MARK)
#define JIRD_FIXNUM_MAX (((int64_t)1 << 60) - 1)
#define JIRD_FIXNUM_MIN (-JIRD_FIXNUM_MAX - 1)

// The words of `v`, which is known to have this tag.
#define JIRD_WORDS(v, tag) ((jird_value*)((v) - (tag)))
#define JIRD_HAS_TAG(v, tag) ((((v) - (tag)) & 7) == 0)

JIRD_INLINE bool jird_is_pointer(jird_value v) { return (v & 7) >= JIRD_TAG_PAIR; }
JIRD_INLINE bool jird_is_fixnum(jird_value v) { return JIRD_HAS_TAG(v, JIRD_TAG_FIXNUM); }
JIRD_INLINE bool jird_is_pair(jird_value v) { return JIRD_HAS_TAG(v, JIRD_TAG_PAIR); }
JIRD_INLINE bool jird_is_vector(jird_value v) { return JIRD_HAS_TAG(v, JIRD_TAG_VECTOR); }
JIRD_INLINE bool jird_is_procedure(jird_value v) { return JIRD_HAS_TAG(v, JIRD_TAG_PROCEDURE); }
JIRD_INLINE bool jird_is_record(jird_value v) { return JIRD_HAS_TAG(v, JIRD_TAG_RECORD); }
JIRD_INLINE bool jird_is_object(jird_value v) { return JIRD_HAS_TAG(v, JIRD_TAG_OBJECT); }
JIRD_INLINE bool jird_is_char(jird_value v) { return (uint8_t)v == JIRD_CHAR_MARK; }

JIRD_INLINE jird_value jird_boolean(bool truth) { return truth ? JIRD_TRUE : JIRD_FALSE; }
JIRD_INLINE jird_value jird_fixnum(int64_t n) { return (jird_value)n << 3; }
JIRD_INLINE int64_t jird_fixnum_value(jird_value v) { return (int64_t)v >> 3; }
JIRD_INLINE bool jird_fits_fixnum(int64_t n) {
  return n >= JIRD_FIXNUM_MIN && n <= JIRD_FIXNUM_MAX;
}
JIRD_INLINE jird_value jird_char(uint32_t code) { return (jird_value)code << 8 | JIRD_CHAR_MARK; }
JIRD_INLINE uint32_t jird_char_code(jird_value v) { return (uint32_t)(v >> 8); }

// Whether `v` is a fixnum from 0 up to the fixnum `length`. Any other tag rotates to a huge number.
#define JIRD_IS_INDEX(v, length) (__builtin_rotateright64(v, 3) < (length) >> 3)

#define JIRD_CAR(pair) (JIRD_WORDS(pair, JIRD_TAG_PAIR)[0])
#define JIRD_CDR(pair) (JIRD_WORDS(pair, JIRD_TAG_PAIR)[1])

JIRD_INLINE jird_value* jird_vector_items(jird_value v) {
  return JIRD_WORDS(v, JIRD_TAG_VECTOR) + 1;
}
JIRD_INLINE size_t jird_vector_size(jird_value v) {
  return JIRD_WORDS(v, JIRD_TAG_VECTOR)[0] >> 16;
}

// These take a value with the object tag.
JIRD_INLINE jird_kind jird_kind_of(jird_value v) {
  return (jird_kind)((const uint8_t*)JIRD_WORDS(v, JIRD_TAG_OBJECT))[1];
}
JIRD_INLINE size_t jird_length_of(jird_value v) { return JIRD_WORDS(v, JIRD_TAG_OBJECT)[0] >> 16; }
JIRD_INLINE jird_value* jird_fields(jird_value v) { return JIRD_WORDS(v, JIRD_TAG_OBJECT) + 1; }
JIRD_INLINE uint8_t* jird_bytes(jird_value v) { return (uint8_t*)jird_fields(v); }

JIRD_INLINE bool jird_is_kind(jird_value v, jird_kind kind) {
  return jird_is_object(v) && jird_kind_of(v) == kind;
}

// Float self-tagging (Melançon, Serrano and Feeley, arXiv 2411.16544), with one tag. Zeros,
// infinities, NaNs and magnitudes from 2^-63 to 2^65 fit in the word; the rest are boxed.
#define JIRD_FLONUM_BIAS ((uint64_t)(1 + 2 * JIRD_TAG_FLONUM) << 58)

JIRD_INLINE bool jird_is_self_tagged(jird_value v) { return JIRD_HAS_TAG(v, JIRD_TAG_FLONUM); }
JIRD_INLINE bool jird_is_flonum(jird_value v) {
  return JIRD_LIKELY(jird_is_self_tagged(v)) || jird_is_kind(v, JIRD_BOXED_FLONUM);
}
JIRD_INLINE uint64_t jird_bits_of(double x) {
  uint64_t bits;
  __builtin_memcpy(&bits, &x, sizeof bits);
  return bits;
}
JIRD_INLINE double jird_double_of(uint64_t bits) {
  double x;
  __builtin_memcpy(&x, &bits, sizeof x);
  return x;
}
// The result is a value only if it `jird_is_self_tagged`.
JIRD_INLINE jird_value jird_self_tag(double x) {
  return __builtin_rotateleft64(jird_bits_of(x) + JIRD_FLONUM_BIAS, 5);
}
JIRD_INLINE double jird_self_tagged_value(jird_value v) {
  return jird_double_of(__builtin_rotateright64(v, 5) - JIRD_FLONUM_BIAS);
}
JIRD_INLINE double jird_flonum_value(jird_value v) {
  if (JIRD_LIKELY(jird_is_self_tagged(v))) return jird_self_tagged_value(v);
  return jird_double_of(jird_fields(v)[0]);
}

JIRD_INLINE bool jird_is_symbolic(jird_value v) {
  return jird_is_object(v) && (jird_kind_of(v) == JIRD_SYMBOL || jird_kind_of(v) == JIRD_KEYWORD);
}

// All NaNs are eqv?, since which one an operation gives may depend on how it was compiled.
JIRD_INLINE bool jird_is_eqv_only_to_itself(jird_value v) {
  return jird_is_object(v) ? jird_is_symbolic(v) : !jird_is_self_tagged(v);
}
JIRD_INLINE bool jird_is_equal_only_to_itself(jird_value v) {
  return !jird_is_pair(v) && !jird_is_vector(v) && !jird_is_record(v) &&
         jird_is_eqv_only_to_itself(v);
}
