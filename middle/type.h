// What flow typing knows about a value.
#pragma once

#include <cstdint>
#include <string>

#include "frontend/types/type_id.h"
#include "middle/ir.h"

namespace jird {
class TypeTable;
}

namespace jird::ir {

struct MakerSet;

// The one atom that a value belongs to.
TypeBits atom_of(Value value);
// A named type, or atoms joined by `/`.
std::string type_name(TypeBits bits);
std::optional<TypeBits> parse_type_name(std::string_view name);

// Exact integers from `low` to `high`. A bound just outside the fixnums stands for all beyond it.
struct Range {
  static constexpr int64_t kBelow = JIRD_FIXNUM_MIN - 1;
  static constexpr int64_t kAbove = JIRD_FIXNUM_MAX + 1;

  int64_t low = kAbove;
  int64_t high = kBelow;

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool fits_fixnum() const { return low > kBelow && high < kAbove; }
  bool operator==(const Range&) const = default;
};

Range operator+(Range a, Range b);
Range operator-(Range a);
Range operator*(Range a, Range b);

// A set of values: a type of the algebra, and what travels beside it. The default is the empty set.
struct Type {
  TypeBits atoms = types::Never;
  Range range = {};   // of its exact integers
  ValueId only = {};  // if set, the constant or the procedure that is its one member
  // Both are set only if the type says more than its atoms do.
  TypeId shape = {};
  TypeTable* table = nullptr;
  const MakerSet* makers = nullptr;

  // `bits` may have modifiers.
  static Type of(TypeBits bits);
  static Type of_range(Range range);
  static Type of_floating(const Program& program, ValueId value);

  static Type from(TypeTable& table, TypeId type);

  // Without its range and its identity.
  [[nodiscard]] TypeId described() const { return table != nullptr ? shape : TypeId::of(atoms); }
  // Whether it says what a pair, a vector or a box holds.
  [[nodiscard]] bool has_contents() const {
    return table != nullptr && overlaps(types::Pair | types::Vector | types::Box | types::Values);
  }
  // Of a type of records: whether it is less than all of them.
  [[nodiscard]] bool names_class() const { return table != nullptr; }
  [[nodiscard]] bool empty() const { return atoms == types::Never; }
  [[nodiscard]] bool within(TypeBits bits) const { return (atoms & ~bits) == 0; }
  [[nodiscard]] bool overlaps(TypeBits bits) const { return (atoms & bits) != 0; }
  bool operator==(const Type&) const = default;
};

Type join(const Type& a, const Type& b);
// Like `join`, but any chain of widenings is short.
Type widen(const Type& old, const Type& added);
Type meet(const Type& a, const Type& b);
// The values of `a` that are not in `b`, or more. Of `b` it ignores the range and the identity.
Type without(const Type& a, const Type& b);
// What still holds after stores into pairs, vectors and boxes.
Type forget_contents(const Type& type);
// Keeps every value that is not an exact integer.
Type restrict_range(const Type& type, Range range);
// It ignores makers.
bool is_subtype(const Type& a, const Type& b);

}  // namespace jird::ir
