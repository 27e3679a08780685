#include "middle/passes/prim_types.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "middle/integer_rules.h"

namespace jird::ir {
namespace {

using namespace types;

constexpr Range kAllIntegers{Range::kBelow, Range::kAbove};
constexpr TypeBits kExactReal = Integer | Ratnum;

// Specials that need more than types to be chosen.
constexpr std::array<std::pair<PrimId, PrimId>, 6> kSmallForms{{
    {PrimId::add, PrimId::small_add},
    {PrimId::subtract, PrimId::small_subtract},
    {PrimId::multiply, PrimId::small_multiply},
    {PrimId::quotient, PrimId::small_quotient},
    {PrimId::remainder, PrimId::small_remainder},
    {PrimId::modulo, PrimId::small_modulo},
}};

bool is_division(PrimId id) {
  return id == PrimId::quotient || id == PrimId::remainder || id == PrimId::modulo;
}
bool is_field_operation(PrimId id) {
  return id == PrimId::add || id == PrimId::subtract || id == PrimId::multiply ||
         id == PrimId::divide;
}
bool has_zero(const Type& type) { return type.range.low <= 0 && type.range.high >= 0; }

Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Range divided(PrimId id, Range a, Range b) {
  const Range toward_zero = hull(a, {0, 0});
  if (id == PrimId::quotient) return b.low >= 0 ? toward_zero : hull(toward_zero, -toward_zero);
  Range below_divisor = kAllIntegers;
  if (b.fits_fixnum()) {
    const int64_t largest = std::max({b.high, -b.low, int64_t{1}}) - 1;
    below_divisor = {-largest, largest};
  }
  if (id == PrimId::modulo) return {b.low >= 0 ? 0 : below_divisor.low, below_divisor.high};
  return {std::max(toward_zero.low, below_divisor.low),
          std::min(toward_zero.high, below_divisor.high)};
}

Range integer_result(PrimId id, Range a, Range b) {
  if (a.empty() || b.empty()) return {};
  if (is_division(id)) return divided(id, a, b);
  if (id == PrimId::add) return a + b;
  if (id == PrimId::subtract) return a + -b;
  return id == PrimId::multiply ? a * b : kAllIntegers;
}

Type arithmetic_result(PrimId id, const Type& a, const Type& b) {
  if (a.overlaps(Cpxnum) || b.overlaps(Cpxnum)) return Type::of(Number);
  Type result = Type::of_range(integer_result(id, a.range, b.range));
  const bool fractional = id == PrimId::divide || a.overlaps(Ratnum) || b.overlaps(Ratnum);
  if (fractional && !is_division(id) && a.overlaps(kExactReal) && b.overlaps(kExactReal)) {
    result = Type::of(kExactReal);
  }
  if (!a.overlaps(Flonum) && !b.overlaps(Flonum)) return result;
  // An exact zero makes a product or a quotient exact.
  const bool may_vanish =
      id != PrimId::add && id != PrimId::subtract && (has_zero(a) || has_zero(b));
  return join(join(result, Type::of(Flonum)), may_vanish ? Type::of_range({0, 0}) : Type());
}

bool accepts(const Prim& prim, std::span<const Type> args) {
  for (size_t i = 0; i < args.size(); ++i) {
    if (!is_subtype(args[i], Type::of(prim.params[i]))) return false;
  }
  return true;
}

}  // namespace

PrimId generic_of(PrimId id) {
  static const auto generics = [] {
    std::unordered_map<PrimId, PrimId> map;
    for (const Prim& prim : all_prims()) {
      for (const PrimId special : prim.specials) map.emplace(special, prim.id);
    }
    for (const auto& [generic, small] : kSmallForms) map.emplace(small, generic);
    return map;
  }();
  const auto generic = generics.find(id);
  return generic == generics.end() ? id : generic->second;
}

Type result_type(PrimId id, std::span<const Type> args) {
  if (std::ranges::any_of(args, &Type::empty)) return {};
  const PrimId generic = generic_of(id);
  const Type declared = Type::of(prim_info(id).result);
  if (is_field_operation(generic) || is_division(generic)) {
    return meet(declared, arithmetic_result(generic, args[0], args[1]));
  }
  if (const auto range = range_of_bits(generic, args))
    return meet(declared, Type::of_range(*range));
  if (generic == PrimId::negate) {
    return meet(declared, arithmetic_result(PrimId::subtract, Type::of_range({0, 0}), args[0]));
  }
  if (generic == PrimId::inexact && args[0].within(Real)) return Type::of(Flonum);
  return meet(declared, Type::of(prim_info(specialize(id, args)).result));
}

PrimId specialize(PrimId id, std::span<const Type> args) {
  for (const PrimId special : prim_info(id).specials) {
    if (!prim_info(special).has(prim_flags::Partial) && accepts(prim_info(special), args))
      return special;
  }
  for (const auto& [generic, small] : kSmallForms) {
    if (generic != id || !accepts(prim_info(small), args)) continue;
    const bool is_safe = is_division(id)
                             ? args[1].range.low > 0
                             : integer_result(id, args[0].range, args[1].range).fits_fixnum();
    if (is_safe) return small;
  }
  if (id != PrimId::eqv_p && id != PrimId::equal_p) return id;
  // Only numbers in memory, and containers, can be equivalent without being the same.
  const TypeBits by_content =
      (Number & ~Fixnum) | (id == PrimId::equal_p ? Pair | Vector | String | Bytevector | Record |
                                                        Box | HashTable | Other
                                                  : Never);
  return args[0].overlaps(args[1].atoms & by_content) ? id : PrimId::eq_p;
}

bool converts_exactly(PrimId id, const Type& other) {
  constexpr int64_t kExactInDouble = int64_t{1} << 53;
  if (other.empty() || !other.within(Fixnum)) return false;
  if (is_field_operation(id)) return !has_zero(other);
  return relation_of(id) && other.range.low >= -kExactInDouble &&
         other.range.high <= kExactInDouble;
}

std::optional<Relation> relation_of(PrimId id) {
  switch (generic_of(id)) {
    case PrimId::equal_to:
      return Relation{false, true, false};
    case PrimId::less:
      return Relation{true, false, false};
    case PrimId::greater:
      return Relation{false, false, true};
    case PrimId::at_most:
      return Relation{true, true, false};
    case PrimId::at_least:
      return Relation{false, true, true};
    default:
      return std::nullopt;
  }
}

Type constrain(const Type& left, Relation relation, const Type& right) {
  if (!right.within(Integer) || right.empty()) return left;
  const Range bound = right.range;
  // Nothing follows from being above, or below, a bound that stands for all bignums.
  const int64_t step = relation.equal ? 0 : 1;
  Range range = left.range;
  if (!relation.less && bound.low != Range::kBelow)
    range.low = std::max(range.low, std::min(bound.low + step, Range::kAbove));
  if (!relation.greater && bound.high != Range::kAbove)
    range.high = std::min(range.high, std::max(bound.high - step, Range::kBelow));
  if (!relation.equal && bound.low == bound.high && bound.fits_fixnum()) {
    if (range.low == bound.low) ++range.low;
    if (range.high == bound.low) --range.high;
  }
  return restrict_range(left, range);
}

}  // namespace jird::ir
