// The inline bodies of prims/text.def and prims/data.def.
#pragma once

#include "runtime/abi/vm.h"

JIRD_PARTIAL_BODY(quick_equal_p, jird_value a, jird_value b, jird_value* result) {
  *result = jird_boolean(a == b);
  return a == b || jird_is_equal_only_to_itself(a);
}

// Characters are ordered as their words are.
#define JIRD_WORD_COMPARISON(id, op) \
  JIRD_BODY(id, jird_value a, jird_value b) { return jird_boolean(a op b); }

JIRD_WORD_COMPARISON(booleans_equal, ==)
JIRD_WORD_COMPARISON(symbols_equal, ==)
JIRD_WORD_COMPARISON(char_equal_to, ==)
JIRD_WORD_COMPARISON(char_less, <)
JIRD_WORD_COMPARISON(char_greater, >)
JIRD_WORD_COMPARISON(char_at_most, <=)
JIRD_WORD_COMPARISON(char_at_least, >=)

// The mark of a character fits in five bits, so the shift leaves the tag of a fixnum.
JIRD_BODY(char_to_integer, jird_value c) { return c >> 5; }
JIRD_PARTIAL_BODY(low_integer_to_char, jird_value n, jird_value* result) {
  *result = n << 5 | JIRD_CHAR_MARK;
  return n < jird_fixnum(0xD800);
}

#define JIRD_IN_RANGE(code, first, last) ((uint32_t)(code) - (first) <= (uint32_t)(last) - (first))

JIRD_INLINE uint32_t jird_ascii_upper(uint32_t code) {
  return JIRD_IN_RANGE(code, 'a', 'z') ? code - ('a' - 'A') : code;
}
JIRD_INLINE uint32_t jird_ascii_lower(uint32_t code) {
  return JIRD_IN_RANGE(code, 'A', 'Z') ? code + ('a' - 'A') : code;
}

// `answer` is an expression of `code`.
#define JIRD_ASCII_BODY(id, answer)                                 \
  JIRD_PARTIAL_BODY(ascii_##id, jird_value c, jird_value* result) { \
    uint32_t code = jird_char_code(c);                              \
    *result = (answer);                                             \
    return code < 0x80;                                             \
  }

JIRD_ASCII_BODY(alphabetic_p, jird_boolean(JIRD_IN_RANGE(code | ('a' - 'A'), 'a', 'z')))
JIRD_ASCII_BODY(numeric_p, jird_boolean(JIRD_IN_RANGE(code, '0', '9')))
JIRD_ASCII_BODY(whitespace_p, jird_boolean(code == ' ' || JIRD_IN_RANGE(code, '\t', '\r')))
JIRD_ASCII_BODY(upper_case_p, jird_boolean(JIRD_IN_RANGE(code, 'A', 'Z')))
JIRD_ASCII_BODY(lower_case_p, jird_boolean(JIRD_IN_RANGE(code, 'a', 'z')))
JIRD_ASCII_BODY(digit_value, JIRD_IN_RANGE(code, '0', '9') ? jird_fixnum(code - '0') : JIRD_FALSE)
JIRD_ASCII_BODY(upcase, jird_char(jird_ascii_upper(code)))
JIRD_ASCII_BODY(downcase, jird_char(jird_ascii_lower(code)))
JIRD_ASCII_BODY(foldcase, jird_char(jird_ascii_lower(code)))

JIRD_BODY(string_ref, jird_value string, jird_value index) {
  jird_value body = jird_fields(string)[0];
  if (JIRD_LIKELY(jird_kind_of(body) == JIRD_NARROW_CHARS)) {
    return jird_char(jird_bytes(body)[index >> 3]);
  }
  return jird_char(((const uint32_t*)jird_bytes(body))[index >> 3]);
}
JIRD_PARTIAL_BODY(narrow_string_set, jird_value string, jird_value index, jird_value c,
                  jird_value* result) {
  jird_value body = jird_fields(string)[0];
  if (JIRD_UNLIKELY(jird_kind_of(body) != JIRD_NARROW_CHARS || c > jird_char(0xFF))) return false;
  jird_bytes(body)[index >> 3] = (uint8_t)jird_char_code(c);
  *result = JIRD_VOID;
  return true;
}
