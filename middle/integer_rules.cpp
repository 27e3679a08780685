#include "middle/integer_rules.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace jird::ir {
namespace {

constexpr int64_t kFixnumBits = 61;

// The least range from -2^n to 2^n - 1 that holds both. No operation on their bits leaves it.
Range bits_around(Range a, Range b) {
  if (!a.fits_fixnum() || !b.fits_fixnum()) return {Range::kBelow, Range::kAbove};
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

std::optional<Range> range_of_bits(PrimId generic, std::span<const Type> args) {
  if (args.size() != 2 || args[0].range.empty() || args[1].range.empty()) return std::nullopt;
  const Range a = args[0].range;
  const Range b = args[1].range;
  switch (generic) {
    case PrimId::bitwise_and:
      return conjoined(a, b);
    case PrimId::bitwise_ior:
    case PrimId::bitwise_xor:
      return disjoined(a, b);
    case PrimId::arithmetic_shift:
      return shifted(a, b);
    case PrimId::fx_shift_right:
      return shifted(a, -b);
    default:
      return std::nullopt;
  }
}

}  // namespace jird::ir
