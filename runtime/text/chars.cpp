// The primitives on characters, for those that the ASCII specials decline.
#include "runtime/prims.h"
#include "runtime/runtime.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"

using namespace jird;

Value jird_integer_to_char(Vm* vm, Value n) {
  const auto code = static_cast<uint64_t>(jird_fixnum_value(n));
  if (!is_scalar_value(code)) return fail_expected(vm, "a Unicode scalar value", n);
  return jird_char(static_cast<uint32_t>(code));
}

Value jird_char_alphabetic_p(Vm* vm, Value c) {
  return jird_boolean(is_alphabetic(jird_char_code(c)));
}
Value jird_char_whitespace_p(Vm* vm, Value c) {
  return jird_boolean(is_whitespace(jird_char_code(c)));
}
Value jird_char_upper_case_p(Vm* vm, Value c) {
  return jird_boolean(is_upper_case(jird_char_code(c)));
}
Value jird_char_lower_case_p(Vm* vm, Value c) {
  return jird_boolean(is_lower_case(jird_char_code(c)));
}

Value jird_char_numeric_p(Vm* vm, Value c) {
  return jird_boolean(decimal_digit_value(jird_char_code(c)) >= 0);
}

Value jird_char_digit_value(Vm* vm, Value c) {
  const int value = decimal_digit_value(jird_char_code(c));
  return value >= 0 ? jird_fixnum(value) : JIRD_FALSE;
}

Value jird_char_upcase(Vm* vm, Value c) { return jird_char(upcase_char(jird_char_code(c))); }
Value jird_char_downcase(Vm* vm, Value c) { return jird_char(downcase_char(jird_char_code(c))); }
Value jird_char_foldcase(Vm* vm, Value c) { return jird_char(fold_char(jird_char_code(c))); }
