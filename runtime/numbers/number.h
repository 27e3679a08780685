// What the rest of the runtime and the compiler need of numbers.
//
// Every number has one representation: a bignum does not fit a fixnum, a ratnum is in lowest terms
// with a denominator above 1, and the imaginary part of a cpxnum is not the exact 0.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/runtime.h"

namespace jird {

bool is_number(Value v);
// Whether both are numbers, and eqv? holds of them. Takes any values.
bool numbers_eqv(Value a, Value b);
Value make_integer(Vm* vm, int64_t n);

// JIRD_FALSE if the text is not a number, and JIRD_FAILED if it is one that is too large.
// The radix is from 2 to 36, and a prefix in the text overrides it.
Value parse_number(Vm* vm, std::string_view text, int radix);
// Whether the text has the shape of a number in radix 10.
bool is_number_syntax(std::string_view text);
// Outside radix 10, a finite flonum is written as `#i` and its exact value.
void append_number(std::string& out, Value number, int radix);

}  // namespace jird
