// The value of a number's text.
#include <fast_float/fast_float.h>

#include <charconv>
#include <cstdlib>
#include <limits>
#include <memory>
#include <vector>

#include "runtime/numbers/syntax.h"
#include "runtime/numbers/tower.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

using Exactness = NumberSyntax::Exactness;
using Form = RealSyntax::Form;

// Otherwise a dozen bytes of input could ask for a hundred megabytes.
constexpr int64_t kMaxExactExponent = 1'000'000;

// A result that is no number: JIRD_FALSE or JIRD_FAILED.
bool is_refusal(Value v) { return v == JIRD_FALSE || v == JIRD_FAILED; }

// Whether all of the text is an integer of 64 bits, with no plus sign.
bool parse_word(std::string_view text, int radix, int64_t& out) {
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, out, radix);
  return error == std::errc() && stop == end;
}

Value parse_digits(Vm* vm, std::string_view text, int radix) {
  int64_t word = 0;
  if (parse_word(text, radix, word)) return make_integer(vm, word);
  const uint64_t bits = text.size() * std::bit_width(radix - 1U);
  if (!has_room_for_bits(vm, bits)) return fail_too_large(vm);
  std::vector<uint8_t> digits(text.size());
  std::ranges::transform(text, digits.begin(), digit_value);
  const limbs::Scratch magnitude(bits / limbs::kBits + 2);
  const size_t size = limbs::from_digits(magnitude.data(), digits, radix);
  return integer_from_limbs(vm, false, {magnitude.data(), size});
}

Value parse_ratio(Vm* vm, const RealSyntax& syntax, int radix) {
  const Value top = parse_digits(vm, syntax.digits, radix);
  if (top == JIRD_FAILED) return top;
  const Value bottom = parse_digits(vm, syntax.more_digits, radix);
  if (bottom == JIRD_FAILED) return bottom;
  return bottom == kZero ? JIRD_FALSE : rational_divide(vm, top, bottom);
}

Value parse_exact_decimal(Vm* vm, const RealSyntax& syntax) {
  const Value mantissa =
      parse_digits(vm, std::string(syntax.digits).append(syntax.more_digits), 10);
  if (mantissa == JIRD_FAILED || mantissa == kZero) return mantissa;
  std::string_view written = syntax.exponent;
  if (written.starts_with('+')) written.remove_prefix(1);
  int64_t exponent = 0;
  if (!written.empty() && !parse_word(written, 10, exponent)) return fail_too_large(vm);
  if (exponent < -kMaxExactExponent || exponent > kMaxExactExponent) return fail_too_large(vm);
  const int64_t scale = exponent - std::ssize(syntax.more_digits);
  const Value power = integer_power(vm, jird_fixnum(10), jird_fixnum(std::abs(scale)));
  if (power == JIRD_FAILED) return power;
  return scale < 0 ? jird_divide(vm, mantissa, power) : jird_multiply(vm, mantissa, power);
}

double parse_decimal(const RealSyntax& syntax) {
  std::string_view text = syntax.unsigned_text;
  std::string with_e;
  const size_t marker = text.size() - syntax.exponent.size() - 1;
  if (!syntax.exponent.empty() && text[marker] != 'e') {
    with_e = text;
    with_e[marker] = 'e';
    text = with_e;
  }
  // Out of range, the value is infinity or zero, as it should be.
  double x = 0;
  fast_float::from_chars(text.data(), text.data() + text.size(), x);
  return x;
}

Value parse_magnitude(Vm* vm, const RealSyntax& syntax, const NumberSyntax& number) {
  const bool exact = number.exactness == Exactness::Exact;
  switch (syntax.form) {
    case Form::Integer:
      return parse_digits(vm, syntax.digits, number.radix);
    case Form::Ratio:
      return parse_ratio(vm, syntax, number.radix);
    case Form::Decimal:
      return exact ? parse_exact_decimal(vm, syntax) : jird_flonum(vm, parse_decimal(syntax));
    case Form::Infinity:
      return exact ? JIRD_FALSE : jird_flonum(vm, std::numeric_limits<double>::infinity());
    case Form::NotANumber:
      return exact ? JIRD_FALSE : jird_flonum(vm, std::numeric_limits<double>::quiet_NaN());
  }
  return JIRD_FALSE;
}

Value parse_real(Vm* vm, const RealSyntax& syntax, const NumberSyntax& number) {
  Value x = parse_magnitude(vm, syntax, number);
  if (is_refusal(x)) return x;
  // The sign comes last, so that #i-0 is the negative zero.
  if (number.exactness == Exactness::Inexact) x = jird_inexact(vm, x);
  return syntax.negative && syntax.form != Form::NotANumber ? jird_negate(vm, x) : x;
}

}  // namespace

Value parse_number(Vm* vm, std::string_view text, int radix) {
  int64_t word = 0;
  if (parse_word(text, radix, word)) return make_integer(vm, word);

  const std::optional<NumberSyntax> syntax = scan_number(text, radix);
  if (!syntax) return JIRD_FALSE;
  const Value first = parse_real(vm, syntax->first, *syntax);
  if (is_refusal(first) || syntax->form == NumberSyntax::Form::Real) return first;
  const Value second = parse_real(vm, syntax->second, *syntax);
  if (is_refusal(second)) return second;
  if (syntax->form == NumberSyntax::Form::Rectangular) return make_rectangular(vm, first, second);

  const Value z = jird_make_polar(vm, first, second);
  if (z == JIRD_FAILED || syntax->exactness != Exactness::Exact) return z;
  return jird_finite_p(vm, z) == JIRD_TRUE ? jird_exact(vm, z) : JIRD_FALSE;
}

}  // namespace jird

using namespace jird;

Value jird_string_to_number(Vm* vm, Value string, Value radix) {
  if (!is_radix(radix)) return fail_not_radix(vm, radix);
  const auto base = static_cast<int>(jird_fixnum_value(radix));
  if (is_wide(string)) return parse_number(vm, string_to_utf8(string), base);
  // Latin-1 differs from UTF-8 only in characters that no number has.
  return parse_number(vm, as_text(narrow_chars(string)), base);
}
