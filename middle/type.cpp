#include "middle/type.h"

#include <algorithm>
#include <array>

#include "frontend/types/type_table.h"
#include "middle/makers.h"

namespace jird::ir {
namespace {

using namespace types;

// A header has 48 bits for a length.
constexpr int64_t kMaxLength = (int64_t{1} << 48) - 1;

// In the order of their bits.
constexpr auto kAtomNames = std::to_array<std::string_view>(
    {"null",      "false",     "true",   "void",   "eof",    "char",   "fixnum",
     "bignum",    "ratnum",    "flonum", "cpxnum", "symbol", "string", "bytevector",
     "port",      "procedure", "pair",   "vector", "record", "error",  "values",
     "undefined", "keyword",   "box",    "table",  "other"});
static_assert(Any == (1U << kAtomNames.size()) - 1);

TypeBits atom_of_object(Value object) {
  switch (jird_kind_of(object)) {
    case JIRD_SYMBOL:
      return Symbol;
    case JIRD_KEYWORD:
      return Keyword;
    case JIRD_BOX:
      return Box;
    case JIRD_TABLE:
      return HashTable;
    case JIRD_STRING:
      return String;
    case JIRD_BYTEVECTOR:
      return Bytevector;
    case JIRD_BOXED_FLONUM:
      return Flonum;
    case JIRD_POSITIVE_BIGNUM:
    case JIRD_NEGATIVE_BIGNUM:
      return Bignum;
    case JIRD_RATNUM:
      return Ratnum;
    case JIRD_CPXNUM:
      return Cpxnum;
    case JIRD_PORT:
      return Port;
    case JIRD_ERROR:
      return Error;
    case JIRD_VALUES:
      return Values;
    default:
      return Other;
  }
}

TypeBits atom_of_immediate(Value value) {
  switch (value) {
    case JIRD_NULL:
      return Null;
    case JIRD_FALSE:
      return False;
    case JIRD_TRUE:
      return True;
    case JIRD_VOID:
      return Void;
    case JIRD_EOF:
      return Eof;
    case JIRD_UNDEFINED:
      return Undefined;
    default:
      return jird_is_char(value) ? Char : Other;
  }
}

int64_t saturate(__int128 n) {
  return static_cast<int64_t>(std::clamp<__int128>(n, Range::kBelow, Range::kAbove));
}

Type with_shape(Type type, TypeTable& table, TypeId shape) {
  type.atoms = table.atoms(shape) & Any;
  type.shape = shape.is_atoms() ? TypeId() : shape;
  type.table = shape.is_atoms() ? nullptr : &table;
  return type;
}

TypeTable* table_of(const Type& a, const Type& b) { return a.table != nullptr ? a.table : b.table; }

const MakerSet* makers_of_both(const Type& a, const Type& b) {
  if (a.makers == b.makers) return a.makers;
  if (a.makers == nullptr) return makers_of_both(b, a);
  if (!b.overlaps(kTraced)) return a.makers;
  MakerSets& sets = *a.makers->owner;
  return sets.unite(a.makers,
                    b.makers != nullptr ? b.makers : sets.of_strangers(b.atoms & kTraced));
}

// Makes the parts of a type agree, so that equal sets compare equal.
[[gnu::always_inline]] inline Type normalized(Type type) {
  Range& range = type.range;
  if (!type.overlaps(Bignum)) {
    range = {std::max(range.low, JIRD_FIXNUM_MIN), std::min(range.high, JIRD_FIXNUM_MAX)};
  }
  if (range.low == Range::kAbove || range.high == Range::kBelow) type.atoms &= ~Fixnum;
  if (range.fits_fixnum()) type.atoms &= ~Bignum;
  if (range.empty()) type.atoms &= ~Integer;
  if (!type.overlaps(Integer)) range = {};
  if (type.table != nullptr && type.table->atoms(type.shape) != type.atoms) {
    type = with_shape(type, *type.table, type.table->refine(type.shape, TypeId::of(type.atoms)));
  }
  if (type.empty()) type.only = {};
  if (type.makers != nullptr && (type.makers->kinds & ~type.atoms) != 0) {
    type.makers = type.makers->owner->restrict_to(type.makers, type.atoms);
  }
  return type;
}

}  // namespace

TypeBits atom_of(Value value) {
  constexpr std::array<TypeBits, 7> kByTag{Fixnum, Flonum, Never, Pair, Vector, Procedure, Record};
  if (jird_is_object(value)) return atom_of_object(value);
  return JIRD_HAS_TAG(value, JIRD_TAG_IMMEDIATE) ? atom_of_immediate(value) : kByTag[value & 7];
}

std::string type_name(TypeBits bits) {
  for (const NamedType& named : named_types()) {
    if (named.bits == bits) return std::string(named.name);
  }
  std::string name;
  for (size_t i = 0; i < kAtomNames.size(); ++i) {
    if ((bits >> i & 1) != 0) name.append(name.empty() ? "" : "/").append(kAtomNames[i]);
  }
  return name.empty() ? "never" : name;
}

std::optional<TypeBits> parse_type_name(std::string_view name) {
  if (const auto named = find_type(name)) return named;
  const size_t end = name.find('/');
  const auto* atom = std::ranges::find(kAtomNames, name.substr(0, end));
  const auto rest = end == std::string_view::npos ? Never : parse_type_name(name.substr(end + 1));
  if (atom == kAtomNames.end() || !rest) return std::nullopt;
  return 1U << (atom - kAtomNames.begin()) | *rest;
}

Range operator+(Range a, Range b) {
  if (a.empty() || b.empty()) return {};
  const bool no_floor = a.low == Range::kBelow || b.low == Range::kBelow;
  const bool no_ceiling = a.high == Range::kAbove || b.high == Range::kAbove;
  return {no_floor ? Range::kBelow : saturate(a.low + b.low),
          no_ceiling ? Range::kAbove : saturate(a.high + b.high)};
}

Range operator-(Range a) {
  if (a.empty()) return {};
  return {a.high == Range::kAbove ? Range::kBelow : saturate(-a.high), saturate(-a.low)};
}

Range operator*(Range a, Range b) {
  if (a.empty() || b.empty()) return {};
  if (!a.fits_fixnum() || !b.fits_fixnum()) {
    return {a.low >= 0 && b.low >= 0 ? 0 : Range::kBelow, Range::kAbove};
  }
  const auto times = [](__int128 x, __int128 y) { return saturate(x * y); };
  const auto [low, high] = std::minmax(
      {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return {low, high};
}

Type Type::of(TypeBits bits) {
  const auto has = [&](TypeBits modified) { return (bits & modified) == modified; };
  Range range{Range::kBelow, Range::kAbove};
  if (has(Natural)) range.low = 0;
  if (has(Length) || has(Index)) range = {0, kMaxLength};
  if (has(Byte)) range = {0, UINT8_MAX};
  return normalized({bits & Any, range});
}

Type Type::of_range(Range range) { return normalized({Integer, range}); }

Type Type::of_floating(const Program& program, ValueId value) {
  const auto constant = program.constant_value(value);
  Type type = of(constant ? atom_of(*constant) : Procedure);
  if (type.atoms == Fixnum)
    type.range = {jird_fixnum_value(*constant), jird_fixnum_value(*constant)};
  type.only = value;
  return type;
}

Type Type::from(TypeTable& table, TypeId type) {
  return normalized(with_shape(of(Any), table, type));
}

Type join(const Type& a, const Type& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  Type type{a.atoms | b.atoms,
            {std::min(a.range.low, b.range.low), std::max(a.range.high, b.range.high)},
            a.only == b.only ? a.only : ValueId()};
  type.makers = makers_of_both(a, b);
  TypeTable* table = table_of(a, b);
  if (table == nullptr) return type;
  return with_shape(type, *table, table->bounded(table->join(a.described(), b.described())));
}

Type widen(const Type& old, const Type& added) {
  // Counters that stop at zero, at a length or at a fixnum stay fixnums.
  constexpr std::array<int64_t, 5> kFloors{0, -1, -kMaxLength, JIRD_FIXNUM_MIN, Range::kBelow};
  constexpr std::array<int64_t, 4> kCeilings{UINT32_MAX >> 4, 2 * kMaxLength, JIRD_FIXNUM_MAX,
                                             Range::kAbove};
  Type type = join(old, added);
  if (type.table != nullptr && !old.empty() && type.shape != old.shape) {
    type = with_shape(type, *type.table, type.table->widen(old.described(), added.described()));
  }
  Range& range = type.range;
  if (old.range.empty()) return type;
  if (range.low < old.range.low) {
    range.low = *std::ranges::find_if(kFloors, [&](int64_t floor) { return floor <= range.low; });
  }
  if (range.high > old.range.high) range.high = *std::ranges::lower_bound(kCeilings, range.high);
  return type;
}

Type meet(const Type& a, const Type& b) {
  Type type{a.atoms & b.atoms,
            {std::max(a.range.low, b.range.low), std::min(a.range.high, b.range.high)},
            a.only ? a.only : b.only};
  type.makers = a.makers != nullptr ? a.makers : b.makers;
  if (TypeTable* table = table_of(a, b)) {
    type = with_shape(type, *table, table->refine(a.described(), b.described()));
  }
  return normalized(type);
}

Type without(const Type& a, const Type& b) {
  if (TypeTable* table = table_of(a, b)) {
    const TypeId rest = table->bounded(table->difference(a.described(), b.described()));
    return normalized(with_shape(a, *table, rest));
  }
  Type type = a;
  type.atoms &= ~b.atoms;
  return normalized(type);
}

Type forget_contents(const Type& type) {
  Type lasting = type;
  // A constant would tell them.
  if (type.overlaps(Pair | Vector | Box)) lasting.only = {};
  if (type.table == nullptr) return lasting;
  return with_shape(lasting, *type.table, type.table->forget_contents(type.shape));
}

Type restrict_range(const Type& type, Range range) { return meet(type, {Any, range}); }

bool is_subtype(const Type& a, const Type& b) {
  const auto beside = [](const Type& type) { return Type{type.atoms, type.range, type.only}; };
  TypeTable* table = table_of(a, b);
  return (table == nullptr || table->is_subtype(a.described(), b.described())) &&
         join(beside(a), beside(b)) == beside(b);
}

}  // namespace jird::ir
