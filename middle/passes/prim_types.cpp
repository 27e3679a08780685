#include "middle/passes/prim_types.h"

#include <algorithm>
#include <array>
#include <climits>
#include <unordered_map>

#include "middle/integer_rules.h"
#include "runtime/data/elements.h"

namespace jird::ir {
namespace {

using namespace types;

constexpr TypeBits kExactReal = Integer | Ratnum;
constexpr int64_t kLastCodePoint = 0x10FFFF;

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
  return id == PrimId::quotient || id == PrimId::remainder || id == PrimId::modulo ||
         id == PrimId::floor_quotient;
}
bool is_field_operation(PrimId id) {
  return id == PrimId::add || id == PrimId::subtract || id == PrimId::multiply ||
         id == PrimId::divide;
}
bool has_zero(const Type& type) { return type.range.low <= 0 && type.range.high >= 0; }

bool all_within(std::span<const Type> args, TypeBits bits) {
  return std::ranges::all_of(args, [&](const Type& arg) { return arg.within(bits); });
}

Type when(bool is_possible, TypeBits bits) { return Type::of(is_possible ? bits : Never); }

// What the exact integers among the arguments give.
Type from_integers(PrimId generic, std::span<const Type> args) {
  return Type::of_range(integer_result(generic, args).value_or(Range()));
}

Type arithmetic_result(PrimId id, std::span<const Type> args) {
  const Type& a = args[0];
  const Type& b = args[1];
  Type result = from_integers(id, args);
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

Type power_result(const Type& base, const Type& exponent) {
  if (!exponent.within(Integer)) return Type::of(Number);
  const Type exact = has_zero(exponent) ? Type::of_range({1, 1}) : Type();
  return join(join(exact, when(base.overlaps(kExactReal), kExactReal)),
              when(base.overlaps(Flonum), Flonum));
}

// For arguments that are all real.
Type real_result(PrimId generic, std::span<const Type> args) {
  if (is_field_operation(generic) || is_division(generic)) return arithmetic_result(generic, args);
  const TypeBits atoms = args.front().atoms | args.back().atoms;
  const Type inexact = Type::of(atoms & Flonum);
  switch (generic) {
    case PrimId::negate:
    case PrimId::abs:
    case PrimId::magnitude:
    case PrimId::real_part:
      return join(from_integers(generic, args), Type::of(atoms & ~Integer));
    case PrimId::floor:
    case PrimId::ceiling:
    case PrimId::round:
    case PrimId::truncate:
    case PrimId::numerator:
      return join(join(from_integers(generic, args), when((atoms & Ratnum) != 0, Integer)),
                  inexact);
    case PrimId::denominator:
      return join(when((atoms & kExactReal) != 0, Integer), inexact);
    case PrimId::gcd:
    case PrimId::lcm:
      return join(from_integers(generic, args), inexact);
    case PrimId::min:
    case PrimId::max:
      if (args[0].within(Flonum) || args[1].within(Flonum)) return inexact;
      return (atoms & Ratnum) != 0 ? join(args[0], args[1])
                                   : join(from_integers(generic, args), inexact);
    case PrimId::exact:
      return Type::of(kExactReal);
    case PrimId::inexact:
      return Type::of(Flonum);
    case PrimId::expt:
      return power_result(args[0], args[1]);
    case PrimId::sqrt:
      if (args[0].within(Integer) && args[0].range.low >= 0) return Type::of(Integer | Flonum);
      return Type::of(args[0].within(Flonum) ? Flonum | Cpxnum : Number);
    case PrimId::log:
      return Type::of(args[0].within(Flonum) ? Flonum | Cpxnum : Number);
    case PrimId::exp:
    case PrimId::sin:
    case PrimId::cos:
    case PrimId::tan:
    case PrimId::atan:
      return join(Type::of(Flonum), has_zero(args[0]) ? Type::of_range({0, 1}) : Type());
    default:
      return Type::of(Any);
  }
}

// The integers in a numeric vector, whose type is a position in `kElementTypes`.
Type element_result(Range position) {
  if (position.low != position.high || position.low < 0 ||
      position.low >= std::ssize(kElementTypes)) {
    return Type::of(Integer);
  }
  const ElementType& element = kElementTypes.at(position.low);
  const size_t bits = element.size() * CHAR_BIT;
  const bool is_signed = element.name.starts_with('s');
  if (bits == 64) return Type::of_range({is_signed ? Range::kBelow : 0, Range::kAbove});
  const int64_t size = int64_t{1} << (is_signed ? bits - 1 : bits);
  return Type::of_range({is_signed ? -size : 0, size - 1});
}

// What is known beyond the rows.
Type computed_result(PrimId id, std::span<const Type> args) {
  static const PrimId small_element = find_prim("%small-element").value();
  static const PrimId element = find_prim("%element").value();
  const PrimId generic = generic_of(id);
  if (generic == PrimId::char_to_integer) return Type::of_range({0, kLastCodePoint});
  if (generic == PrimId::char_digit_value) return join(Type::of(False), Type::of_range({0, 9}));
  if (generic == small_element || generic == element) return element_result(args[0].range);
  if (args.empty() || !all_within(args, Real)) return Type::of(Any);
  if (all_within(args, Integer)) {
    const auto unwrapped = generic_of_wrapping(id);
    const auto range = integer_result(unwrapped.value_or(generic), args);
    if (range && (!unwrapped || range->fits_fixnum())) return Type::of_range(*range);
  }
  return real_result(generic, args);
}

// For fixnums whose ranges leave nothing to test.
std::optional<PrimId> small_form(PrimId id, std::span<const Type> args) {
  if (args.empty() || std::ranges::any_of(args, &Type::empty) || !all_within(args, Fixnum)) {
    return std::nullopt;
  }
  const bool is_natural = args[0].range.low >= 0;
  if (id == PrimId::abs && is_natural) return PrimId::fx_itself;
  const auto range = integer_result(id, args);
  if (!range || (is_division(id) ? args[1].range.low <= 0 : !range->fits_fixnum())) {
    return std::nullopt;
  }
  if (id == PrimId::arithmetic_shift) return PrimId::small_shift;
  if (id == PrimId::floor_quotient && is_natural) return PrimId::small_quotient;
  if (id == PrimId::modulo && is_natural) return PrimId::small_remainder;
  const auto* form = std::ranges::find(kSmallForms, id, &std::pair<PrimId, PrimId>::first);
  return form == kSmallForms.end() ? std::nullopt : std::optional(form->second);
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
  const Type declared =
      meet(Type::of(prim_info(id).result), Type::of(prim_info(specialize(id, args)).result));
  return meet(declared, computed_result(id, args));
}

PrimId specialize(PrimId id, std::span<const Type> args) {
  for (const PrimId special : prim_info(id).specials) {
    if (!prim_info(special).has(prim_flags::Partial) && accepts(prim_info(special), args))
      return special;
  }
  if (const auto small = small_form(id, args)) return *small;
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
