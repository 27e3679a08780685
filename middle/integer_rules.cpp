#include "middle/integer_rules.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace jird::ir {
namespace {

constexpr int64_t kFixnumBits = 61;
constexpr Range kAllIntegers{Range::kBelow, Range::kAbove};

// The least range from -2^n to 2^n - 1 that holds both. No operation on their bits leaves it.
Range bits_around(Range a, Range b) {
  if (!a.fits_fixnum() || !b.fits_fixnum()) return kAllIntegers;
  const auto largest = static_cast<uint64_t>(std::max({a.high, b.high, ~a.low, ~b.low}));
  const int64_t size = int64_t{1} << std::bit_width(largest);
  return {-size, size - 1};
}

Range conjoined(Range a, Range b) {
  Range result = bits_around(a, b);
  for (const Range mask : {a, b}) {
    if (mask.low >= 0) result = {0, std::min(result.high, mask.high)};
  }
  return result;
}

Range disjoined(Range a, Range b) {
  const Range around = bits_around(a, b);
  return {a.low >= 0 && b.low >= 0 ? 0 : around.low, around.high};
}

// A bound that stands for all bignums stays one.
int64_t shifted(int64_t bound, int64_t count) {
  if (bound == Range::kBelow || bound == Range::kAbove) return bound;
  if (count < 0) return bound >> std::min(-count, kFixnumBits);
  const __int128 product = bound * (static_cast<__int128>(1) << std::min(count, kFixnumBits));
  return static_cast<int64_t>(std::clamp<__int128>(product, Range::kBelow, Range::kAbove));
}

Range shifted(Range n, Range count) {
  // A bignum may come down to any number of its sign.
  if (count.low < 0 && n.low == Range::kAbove) n.low = 0;
  if (count.low < 0 && n.high == Range::kBelow) n.high = -1;
  return {std::min(shifted(n.low, count.low), shifted(n.low, count.high)),
          std::max(shifted(n.high, count.low), shifted(n.high, count.high))};
}

Range shifted_logically(Range n, Range count) {
  if (n.low >= 0) return shifted(n, -count);
  if (count.low <= 0) return kAllIntegers;
  return {0, (int64_t{1} << (kFixnumBits - std::min(count.low, kFixnumBits))) - 1};
}

Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Range magnitudes(Range n) {
  if (n.low >= 0) return n;
  return {0, hull(n, -n).high};
}

// Rounded either way.
Range quotients(Range a, Range b) {
  Range toward_zero = hull(a, {0, 0});
  if (b.low < 0) return hull(toward_zero, -toward_zero);
  if (b.low > 0 && toward_zero.high != Range::kAbove) toward_zero.high /= b.low;
  return toward_zero;
}

// The integers that are nearer to zero than some divisor.
Range below(Range divisor) {
  if (!divisor.fits_fixnum()) return kAllIntegers;
  const int64_t largest = std::max({divisor.high, -divisor.low, int64_t{1}}) - 1;
  return {-largest, largest};
}

Range remainders(Range a, Range b) {
  const Range toward_zero = hull(a, {0, 0});
  return {std::max(toward_zero.low, below(b).low), std::min(toward_zero.high, below(b).high)};
}

std::optional<Range> unary_result(PrimId generic, Range n) {
  switch (generic) {
    case PrimId::negate:
      return -n;
    case PrimId::abs:
    case PrimId::magnitude:
      return magnitudes(n);
    case PrimId::exact:
    case PrimId::floor:
    case PrimId::ceiling:
    case PrimId::round:
    case PrimId::truncate:
    case PrimId::numerator:
    case PrimId::real_part:
      return n;
    case PrimId::bit_count:
    case PrimId::integer_length:
      return Range{0, n.fits_fixnum() ? kFixnumBits - 1 : Range::kAbove};
    default:
      return std::nullopt;
  }
}

std::optional<Range> binary_result(PrimId generic, Range a, Range b) {
  switch (generic) {
    case PrimId::add:
      return a + b;
    case PrimId::subtract:
      return a + -b;
    case PrimId::multiply:
      return a * b;
    case PrimId::quotient:
    case PrimId::floor_quotient:
      return quotients(a, b);
    case PrimId::remainder:
      return remainders(a, b);
    case PrimId::modulo:
      return Range{b.low >= 0 ? 0 : below(b).low, below(b).high};
    case PrimId::min:
      return Range{std::min(a.low, b.low), std::min(a.high, b.high)};
    case PrimId::max:
      return Range{std::max(a.low, b.low), std::max(a.high, b.high)};
    case PrimId::gcd:
      return Range{0, magnitudes(hull(a, b)).high};
    case PrimId::lcm:
      return Range{0, magnitudes(a * b).high};
    case PrimId::expt:
      return b.low >= 0 ? std::optional(Range{a.low >= 0 ? 0 : Range::kBelow, Range::kAbove})
                        : std::nullopt;
    case PrimId::bitwise_and:
      return conjoined(a, b);
    case PrimId::bitwise_ior:
    case PrimId::bitwise_xor:
      return disjoined(a, b);
    case PrimId::arithmetic_shift:
      return shifted(a, b);
    case PrimId::fx_shift_right:
      return shifted(a, -b);
    case PrimId::fx_logical_shift:
      return shifted_logically(a, b);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<PrimId> generic_of_checked(PrimId id) {
  switch (id) {
    case PrimId::checked_add:
      return PrimId::add;
    case PrimId::checked_subtract:
      return PrimId::subtract;
    case PrimId::checked_multiply:
      return PrimId::multiply;
    case PrimId::checked_quotient:
      return PrimId::quotient;
    case PrimId::checked_remainder:
      return PrimId::remainder;
    case PrimId::checked_modulo:
      return PrimId::modulo;
    case PrimId::checked_shift:
    case PrimId::checked_shift_left:
      return PrimId::arithmetic_shift;
    default:
      return std::nullopt;
  }
}

std::optional<PrimId> generic_of_wrapping(PrimId id) {
  switch (id) {
    case PrimId::wrap_add:
      return PrimId::add;
    case PrimId::wrap_subtract:
      return PrimId::subtract;
    case PrimId::wrap_multiply:
      return PrimId::multiply;
    case PrimId::small_shift:
      return PrimId::arithmetic_shift;
    default:
      return std::nullopt;
  }
}

std::optional<Range> integer_result(PrimId generic, std::span<const Type> args) {
  if (args.empty() || args.size() > 2) return std::nullopt;
  const Range a = args.front().range;
  const Range b = args.back().range;
  if (a.empty() || b.empty()) return std::nullopt;
  return args.size() == 1 ? unary_result(generic, a) : binary_result(generic, a, b);
}

}  // namespace jird::ir
