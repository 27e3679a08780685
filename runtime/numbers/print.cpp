// The text of a number. Flonums get the fewest digits that read back the same, laid out as Gambit
// does: .5, 1., 100., 1e21, 1.5e-7.
#include <algorithm>
#include <charconv>
#include <vector>

#include "runtime/numbers/syntax.h"
#include "runtime/numbers/tower.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

using limbs::Limb;

// Room for a fixnum in radix 2, or a flonum in radix 10.
using Buffer = std::array<char, 64>;

std::string_view format_fixnum(Buffer& buffer, Value n, int radix) {
  return {
      buffer.data(),
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), jird_fixnum_value(n), radix).ptr};
}

// Writes 0.<digits> * 10^point.
char* lay_out(char* out, std::string_view digits, int point) {
  constexpr int kMaxWholeDigits = 21;
  constexpr int kMaxLeadingZeros = 5;
  constexpr int kExponentRoom = 4;
  const auto count = static_cast<int>(digits.size());
  const auto put = [&out](std::string_view text) { out = std::ranges::copy(text, out).out; };
  if (point > kMaxWholeDigits || -point > kMaxLeadingZeros) {
    *out++ = digits[0];
    if (count > 1) put(".");
    put({digits.begin() + 1, digits.end()});
    put("e");
    return std::to_chars(out, out + kExponentRoom, point - 1).ptr;
  }
  const int whole = std::clamp(point, 0, count);
  put({digits.begin(), digits.begin() + whole});
  out = std::fill_n(out, std::max(point - count, 0), '0');
  put(".");
  out = std::fill_n(out, std::max(-point, 0), '0');
  put({digits.begin() + whole, digits.end()});
  return out;
}

std::string_view format_flonum(Buffer& buffer, double x) {
  if (std::isnan(x)) return "+nan.0";
  if (std::isinf(x)) return x > 0 ? "+inf.0" : "-inf.0";
  // This is d[.ddd]e±dd. The first digit moves onto the point, to join the others.
  Buffer scientific;
  char* first = scientific.data();
  char* end =
      std::to_chars(first, first + scientific.size(), std::fabs(x), std::chars_format::scientific)
          .ptr;
  char* marker = std::find(first, end, 'e');
  if (first[1] == '.') {
    first[1] = first[0];
    ++first;
  }
  int exponent = 0;
  std::from_chars(marker + (marker[1] == '+' ? 2 : 1), end, exponent);

  char* out = buffer.data();
  if (std::signbit(x)) *out++ = '-';
  return {buffer.data(), lay_out(out, {first, marker}, exponent + 1)};
}

void append_magnitude(std::string& out, limbs::Span magnitude, int radix) {
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
  const size_t start = out.size();
  const int whole_bits_per_digit = std::bit_width(static_cast<unsigned>(radix)) - 1;
  out.resize(start + magnitude.size() * limbs::kBits / whole_bits_per_digit + 2);
  auto* digits = reinterpret_cast<uint8_t*>(&out[start]);
  uint8_t* end = digits + limbs::to_digits(digits, magnitude, radix);
  uint8_t* first = std::find_if(digits, end, [](uint8_t digit) { return digit != 0; });
  std::transform(first, end, digits, [&](uint8_t digit) { return kDigits[digit]; });
  out.resize(start + (end - first));
}

void append_shifted(std::string& out, Limb n, size_t count, int radix) {
  std::vector<Limb> shifted(count / limbs::kBits + 2);
  shifted.back() = limbs::shift_left(&shifted[count / limbs::kBits], {&n, 1}, count % limbs::kBits);
  append_magnitude(out, limbs::trimmed(shifted), radix);
}

// Only radix 10 has a point, so elsewhere a flonum is written as its exact value, after #i.
void append_flonum_as_ratio(std::string& out, double x, int radix) {
  if (std::signbit(x)) out += '-';
  if (x == 0) {
    out += '0';
    return;
  }
  const auto [mantissa, exponent] = to_dyadic(std::fabs(x));
  append_shifted(out, mantissa, std::max(exponent, 0), radix);
  if (exponent >= 0) return;
  out += '/';
  append_shifted(out, 1, -exponent, radix);
}

bool is_written_as_ratio(Value real, int radix) {
  return radix != 10 && jird_is_flonum(real) && std::isfinite(jird_flonum_value(real));
}

void append_real(std::string& out, Value x, int radix) {
  Buffer buffer;
  if (jird_is_fixnum(x)) {
    out += format_fixnum(buffer, x, radix);
  } else if (is_written_as_ratio(x, radix)) {
    append_flonum_as_ratio(out, jird_flonum_value(x), radix);
  } else if (jird_is_flonum(x)) {
    out += format_flonum(buffer, jird_flonum_value(x));
  } else if (is_ratnum(x)) {
    append_real(out, numerator_of(x), radix);
    out += '/';
    append_real(out, denominator_of(x), radix);
  } else {
    const Magnitude m(x);
    if (m.negative) out += '-';
    append_magnitude(out, m.limbs, radix);
  }
}

void append_imaginary(std::string& out, Value x, int radix) {
  if (x == kOne || x == kMinusOne) {
    out += x == kOne ? '+' : '-';
  } else {
    const size_t start = out.size();
    append_real(out, x, radix);
    if (out[start] != '+' && out[start] != '-') out.insert(start, 1, '+');
  }
  out += 'i';
}

}  // namespace

void append_number(std::string& out, Value number, int radix) {
  const Value real = real_part(number);
  const Value imag = imag_part(number);
  if (is_written_as_ratio(real, radix) || is_written_as_ratio(imag, radix)) out += "#i";
  if (real != kZero || imag == kZero) append_real(out, real, radix);
  if (imag != kZero) append_imaginary(out, imag, radix);
}

}  // namespace jird

using namespace jird;

Value jird_number_to_string(Vm* vm, Value number, Value radix) {
  if (!is_radix(radix)) return fail_not_radix(vm, radix);
  const auto base = static_cast<int>(jird_fixnum_value(radix));
  Buffer buffer;
  if (jird_is_fixnum(number)) return make_string(vm, format_fixnum(buffer, number, base));
  if (jird_is_flonum(number) && base == 10) {
    return make_string(vm, format_flonum(buffer, jird_flonum_value(number)));
  }
  if (!has_room(vm, exact_bits(number) / (std::bit_width(static_cast<unsigned>(base)) - 1), 1)) {
    return fail_out_of_memory(vm);
  }
  // From radix 19, `i` is a digit, so the text would read back as another number or as none.
  if (is_cpxnum(number) && base > digit_value('i')) {
    return fail_expected(vm, "a radix up to 18 for a complex number", radix);
  }
  std::string text;
  append_number(text, number, base);
  return make_string(vm, text);
}
