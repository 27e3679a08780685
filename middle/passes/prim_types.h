// What primitives do to types.
#pragma once

#include <span>

#include "middle/type.h"

namespace jird::ir {

// The primitive that `id` is a special of, or else `id`.
PrimId generic_of(PrimId id);
// The result for arguments of these types, which have passed their checks.
Type result_type(PrimId id, std::span<const Type> args);
// A primitive that does the same for such arguments with no tests; `id` if there is none.
PrimId specialize(PrimId id, std::span<const Type> args);
// Whether arithmetic on a flonum and a value of this type may convert that value first.
bool converts_exactly(PrimId id, const Type& other);

// What a comparison says of `left` in relation to `right`.
struct Relation {
  bool less;
  bool equal;
  bool greater;

  [[nodiscard]] Relation negated() const { return {!less, !equal, !greater}; }
  [[nodiscard]] Relation mirrored() const { return {greater, equal, less}; }
};
std::optional<Relation> relation_of(PrimId id);
// The part of `left` that can have the relation to some member of `right`.
Type constrain(const Type& left, Relation relation, const Type& right);

}  // namespace jird::ir
