#include "runtime/numbers/integer.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "runtime/numbers/wide.h"

namespace jird {

using limbs::kBits;
using limbs::Limb;
using limbs::Scratch;
using limbs::Span;

namespace {

// A bignum under construction.
class Result {
 public:
  Result(Vm* vm, bool negative, size_t size)
      : vm_(vm), words_(allocate_inline(vm, 1 + size)), size_(size), negative_(negative) {
    words_[0] =
        JIRD_HEADER(negative ? JIRD_NEGATIVE_BIGNUM : JIRD_POSITIVE_BIGNUM, size * sizeof(Limb));
  }

  [[nodiscard]] Limb* data() const { return words_ + 1; }

  // Drops leading zeros, and makes a fixnum of what fits one.
  [[nodiscard]] Value finish() const {
    const Span used = limbs::trimmed({data(), size_});
    if (fits_fixnum(negative_, used)) return to_fixnum(negative_, used);
    const Value bignum = tagged(words_, JIRD_TAG_OBJECT);
    if (used.size() != size_) shrink_bytes(vm_, bignum, used.size_bytes());
    return bignum;
  }

  static bool fits_fixnum(bool negative, Span magnitude) {
    const Limb largest = Limb{JIRD_FIXNUM_MAX} + (negative ? 1 : 0);
    return magnitude.empty() || (magnitude.size() == 1 && magnitude[0] <= largest);
  }

  static Value to_fixnum(bool negative, Span magnitude) {
    return magnitude.empty() ? kZero : jird_fixnum(negative ? -magnitude[0] : magnitude[0]);
  }

 private:
  Vm* vm_;
  Value* words_;
  size_t size_;
  bool negative_;
};

int compare_magnitudes(Span a, Span b) {
  if (a.size() != b.size()) return a.size() < b.size() ? -1 : 1;
  for (size_t i = a.size(); i-- > 0;) {
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  }
  return 0;
}

// Neither operand is zero.
Value add_magnitudes(Vm* vm, bool a_negative, Span a, bool b_negative, Span b) {
  if (compare_magnitudes(a, b) < 0) {
    std::swap(a, b);
    std::swap(a_negative, b_negative);
  }
  if (a_negative != b_negative) {
    const Result difference(vm, a_negative, a.size());
    limbs::subtract(difference.data(), a, b);
    return difference.finish();
  }
  // The top limbs nearly always rule out a carry, which spares shrinking the result.
  const bool may_carry = a.back() >= ~(a.size() == b.size() ? b.back() : 0);
  const Result sum(vm, a_negative, a.size() + (may_carry ? 1 : 0));
  const Limb carry = limbs::add(sum.data(), a, b);
  if (may_carry) sum.data()[a.size()] = carry;
  return sum.finish();
}

// `b` counts with the opposite sign if it is `subtracted`.
[[gnu::noinline]] Value add_long(Vm* vm, Value a, Value b, bool subtracted) {
  if (a == kZero) return subtracted ? integer_negate(vm, b) : b;
  if (b == kZero) return a;
  const Magnitude x(a);
  const Magnitude y(b);
  return add_magnitudes(vm, x.negative, x.limbs, y.negative != subtracted, y.limbs);
}

[[gnu::always_inline]] inline Value add(Vm* vm, Value a, Value b, bool subtracted) {
  Wide x{};
  Wide y{};
  if (!as_wide(a, x) || !as_wide(b, y)) return add_long(vm, a, b, subtracted);
  y.negative = y.negative != subtracted;
  if (x.negative != y.negative) {
    if (x.magnitude < y.magnitude) std::swap(x, y);
    x.magnitude -= y.magnitude;
  } else if (__builtin_add_overflow(x.magnitude, y.magnitude, &x.magnitude)) {
    return add_long(vm, a, b, subtracted);
  }
  return from_wide(vm, x);
}

[[gnu::noinline]] Value multiply_long(Vm* vm, Value a, Value b) {
  if (a == kZero || b == kOne) return a;
  if (b == kZero || a == kOne) return b;
  const Magnitude x(a);
  const Magnitude y(b);
  const Result product(vm, x.negative != y.negative, x.limbs.size() + y.limbs.size());
  if (x.limbs.size() >= y.limbs.size()) {
    limbs::multiply(product.data(), x.limbs, y.limbs);
  } else {
    limbs::multiply(product.data(), y.limbs, x.limbs);
  }
  return product.finish();
}

// Copies the magnitude of `n`, which is not zero, without its factors of two.
std::span<Limb> copy_odd_part(Limb* out, Value n) {
  const Magnitude m(n);
  const uint64_t zeros = trailing_zeros(n);
  const Span rest = m.limbs.subspan(zeros / kBits);
  limbs::shift_right(out, rest, zeros % kBits);
  return {out, limbs::trimmed({out, rest.size()}).size()};
}

enum class Wanted : uint8_t { Quotient, Remainder, Both };

// A part that is not wanted stays out of the heap. Of a remainder, it is still told if it is zero.
template <Wanted Parts>
[[gnu::noinline]] WithRemainder divide_long(Vm* vm, Value a, Value b) {
  if (b == kOne) return {a, kZero};
  const Magnitude x(a);
  const Magnitude y(b);
  if (x.limbs.size() < y.limbs.size()) return {kZero, a};
  const size_t size = x.limbs.size() - y.limbs.size() + 1;
  const Scratch scratch(size + y.limbs.size());
  const std::span<Limb> quotient{scratch.data(), size};
  const std::span<Limb> remainder{scratch.data() + size, y.limbs.size()};
  limbs::divide(quotient.data(), remainder.data(), x.limbs, y.limbs);
  const auto part = [vm](bool wanted, bool negative, Span magnitude) {
    if (wanted) return integer_from_limbs(vm, negative, magnitude);
    return limbs::trimmed(magnitude).empty() ? kZero : kOne;
  };
  return {part(Parts != Wanted::Remainder, x.negative != y.negative, quotient),
          part(Parts != Wanted::Quotient, x.negative, remainder)};
}

template <Wanted Parts>
[[gnu::always_inline]] inline WithRemainder divide(Vm* vm, Value a, Value b) {
  if (jird_is_fixnum(a | b)) {
    const int64_t x = jird_fixnum_value(a);
    const int64_t y = jird_fixnum_value(b);
    return {make_integer(vm, x / y), jird_fixnum(x % y)};
  }
  Wide x{};
  Wide y{};
  if (!as_wide(a, x) || !as_wide(b, y)) return divide_long<Parts>(vm, a, b);
  const bool is_power_of_two = (y.magnitude & (y.magnitude - 1)) == 0;
  if (Parts == Wanted::Remainder && is_power_of_two) {
    return {kZero, from_wide(vm, {x.magnitude & (y.magnitude - 1), x.negative})};
  }
  const Wide quotient{x.magnitude / y.magnitude, x.negative != y.negative};
  const Wide remainder{x.magnitude - quotient.magnitude * y.magnitude, x.negative};
  return {Parts == Wanted::Remainder ? kZero : from_wide(vm, quotient), from_wide(vm, remainder)};
}

// Whether a truncated quotient is above the true one.
bool rounded_up(Value a, Value b, Value remainder) {
  return remainder != kZero && integer_is_negative(a) != integer_is_negative(b);
}

}  // namespace

uint64_t trailing_zeros(Value n) {
  const Magnitude m(n);
  size_t index = 0;
  while (m.limbs[index] == 0) ++index;
  return index * kBits + std::countr_zero(m.limbs[index]);
}

bool has_room_for_many_bits(Vm* vm, uint64_t bits) {
  // Intermediate results stay in the heap until the primitive returns.
  constexpr size_t kCopies = 4;
  return bits <= kMaxExactBits && has_room(vm, bits / 8, kCopies);
}

Value fail_too_large(Vm* vm) { return fail(vm, "the exact number would be too large"); }

Value integer_from_limbs(Vm* vm, bool negative, Span magnitude) {
  magnitude = limbs::trimmed(magnitude);
  if (Result::fits_fixnum(negative, magnitude)) return Result::to_fixnum(negative, magnitude);
  const Result copy(vm, negative, magnitude.size());
  std::ranges::copy(magnitude, copy.data());
  return copy.finish();
}

Value make_integer(Vm* vm, int64_t n) {
  if (jird_fits_fixnum(n)) [[likely]]
    return jird_fixnum(n);
  const Limb magnitude = n < 0 ? -static_cast<Limb>(n) : n;
  return integer_from_limbs(vm, n < 0, {&magnitude, 1});
}

int integer_compare(Value a, Value b) {
  const Magnitude x(a);
  const Magnitude y(b);
  if (x.negative != y.negative) return x.negative ? -1 : 1;
  const int order = compare_magnitudes(x.limbs, y.limbs);
  return x.negative ? -order : order;
}

Value integer_negate(Vm* vm, Value n) {
  const Magnitude m(n);
  return integer_from_limbs(vm, !m.negative, m.limbs);
}

Value integer_abs(Vm* vm, Value n) { return integer_is_negative(n) ? integer_negate(vm, n) : n; }

Value integer_add(Vm* vm, Value a, Value b) { return add(vm, a, b, false); }
Value integer_subtract(Vm* vm, Value a, Value b) { return add(vm, a, b, true); }

Value integer_multiply(Vm* vm, Value a, Value b) {
  Wide x{};
  Wide y{};
  if (!as_wide(a, x) || !as_wide(b, y) || !x.is_one_limb() || !y.is_one_limb()) {
    return multiply_long(vm, a, b);
  }
  const Wide::Bits product =
      Wide::Bits{static_cast<Limb>(x.magnitude)} * static_cast<Limb>(y.magnitude);
  return from_wide(vm, {product, x.negative != y.negative});
}

Value integer_shift_left(Vm* vm, Value n, uint64_t count) {
  if (n == kZero || count == 0) return n;
  if (bit_length(n) + count <= bit_length(jird_fixnum(JIRD_FIXNUM_MAX))) return n << count;
  if (Wide x{}; count <= kBits && as_wide(n, x) && x.is_one_limb()) {
    return from_wide(vm, {x.magnitude << count, x.negative});
  }
  const Magnitude m(n);
  const size_t zeros = count / kBits;
  const Result shifted(vm, m.negative, zeros + m.limbs.size() + 1);
  Limb* rest = std::fill_n(shifted.data(), zeros, 0);
  rest[m.limbs.size()] = limbs::shift_left(rest, m.limbs, count % kBits);
  return shifted.finish();
}

Value integer_power(Vm* vm, Value base, Value exponent) {
  if (exponent == kZero) return kOne;
  if (base == kZero || base == kOne) return base;
  if (base == kMinusOne) return integer_is_odd(exponent) ? base : kOne;
  if (!jird_is_fixnum(exponent)) return fail_too_large(vm);
  const uint64_t count = jird_fixnum_value(exponent);

  if (jird_is_fixnum(base) && count < kBits && bit_length(base) * count < kBits) {
    uint64_t power = 1;
    for (uint64_t square = jird_fixnum_value(base), rest = count; rest != 0;
         square *= square, rest >>= 1) {
      power *= (rest & 1) != 0 ? square : 1;
    }
    return make_integer(vm, static_cast<int64_t>(power));
  }

  // The factors of two become one shift at the end.
  const uint64_t twos = trailing_zeros(base);
  const Value odd = integer_quotient(vm, base, integer_shift_left(vm, kOne, twos));
  const uint64_t bits_each = bit_length(odd) == 1 ? twos : bit_length(base);
  if (count > kMaxExactBits || !has_room_for_bits(vm, bits_each * count)) return fail_too_large(vm);

  Value power = odd;
  for (uint64_t bit = std::bit_floor(count) >> 1; bit != 0; bit >>= 1) {
    power = integer_multiply(vm, power, power);
    if ((count & bit) != 0) power = integer_multiply(vm, power, odd);
  }
  return integer_shift_left(vm, power, twos * count);
}

WithRemainder integer_divide(Vm* vm, Value a, Value b) { return divide<Wanted::Both>(vm, a, b); }

Value integer_quotient(Vm* vm, Value a, Value b) {
  return divide<Wanted::Quotient>(vm, a, b).whole;
}

Value integer_remainder(Vm* vm, Value a, Value b) {
  return divide<Wanted::Remainder>(vm, a, b).remainder;
}

Value integer_floor_quotient(Vm* vm, Value a, Value b) {
  const auto [quotient, remainder] = divide<Wanted::Quotient>(vm, a, b);
  return rounded_up(a, b, remainder) ? integer_subtract(vm, quotient, kOne) : quotient;
}

Value integer_modulo(Vm* vm, Value a, Value b) {
  const Value remainder = integer_remainder(vm, a, b);
  return rounded_up(a, b, remainder) ? integer_add(vm, remainder, b) : remainder;
}

// Stein's method, after one division, which brings a long operand down to the other's length.
int64_t small_gcd(int64_t a, int64_t b) {
  uint64_t x = std::max(std::abs(a), std::abs(b));
  uint64_t y = std::min(std::abs(a), std::abs(b));
  if (y == 0) return static_cast<int64_t>(x);
  x %= y;
  if (x == 0) return static_cast<int64_t>(y);
  const int twos = std::countr_zero(x | y);
  x >>= std::countr_zero(x);
  y >>= std::countr_zero(y);
  while (x != y) {
    const auto difference = static_cast<int64_t>(x - y);
    y = std::min(x, y);
    x = std::abs(difference) >> __builtin_ctzll(difference);
  }
  return static_cast<int64_t>(x << twos);
}

Value integer_gcd(Vm* vm, Value a, Value b) {
  if (jird_is_fixnum(a | b)) {
    return make_integer(vm, small_gcd(jird_fixnum_value(a), jird_fixnum_value(b)));
  }
  if (a == kOne || b == kOne) return kOne;
  if (a == kZero) return integer_abs(vm, b);
  if (b == kZero) return integer_abs(vm, a);
  const Magnitude x(a);
  const Magnitude y(b);
  if (x.limbs.size() == 1 || y.limbs.size() == 1) {
    const Limb gcd =
        y.limbs.size() == 1 ? limbs::gcd(x.limbs, y.limbs[0]) : limbs::gcd(y.limbs, x.limbs[0]);
    return integer_from_limbs(vm, false, {&gcd, 1});
  }
  const Scratch operands(x.limbs.size() + y.limbs.size());
  std::span<Limb> larger = copy_odd_part(operands.data(), a);
  std::span<Limb> smaller = copy_odd_part(operands.data() + x.limbs.size(), b);
  if (compare_magnitudes(larger, smaller) < 0) std::swap(larger, smaller);
  const Scratch gcd(smaller.size());
  const size_t size = limbs::odd_gcd(gcd.data(), larger, smaller);
  return integer_shift_left(vm, integer_from_limbs(vm, false, {gcd.data(), size}),
                            std::min(trailing_zeros(a), trailing_zeros(b)));
}

WithRemainder integer_square_root(Vm* vm, Value n) {
  if (jird_is_fixnum(n)) {
    // Rounding may have put the root one too high or low.
    const int64_t square = jird_fixnum_value(n);
    auto root = static_cast<int64_t>(std::sqrt(static_cast<double>(square)));
    root -= root * root > square ? 1 : 0;
    root += (root + 1) * (root + 1) <= square ? 1 : 0;
    return {jird_fixnum(root), jird_fixnum(square - root * root)};
  }
  const Magnitude m(n);
  const size_t root_size = (m.limbs.size() + 1) / 2;
  const Scratch scratch(root_size + m.limbs.size());
  Limb* remainder = scratch.data() + root_size;
  const size_t remainder_size = limbs::square_root(scratch.data(), remainder, m.limbs);
  return {integer_from_limbs(vm, false, {scratch.data(), root_size}),
          integer_from_limbs(vm, false, {remainder, remainder_size})};
}

}  // namespace jird
