// What the flexible variables of one piece of signed code stand for. Their bounds, the trail and
// the generation are those of `TypeMatch`, which is the subtype relation. A copy extends on its
// own.
#pragma once

#include <optional>
#include <unordered_set>

#include "frontend/types/type_match.h"

namespace jird::typing {

using TypeSet = std::unordered_set<TypeId>;

class Substitution : public TypeMatch {
 public:
  Substitution(TypeTable& table, Slots slots) : TypeMatch(table, std::move(slots)), types_(table) {}

  [[nodiscard]] bool is_flexible(TypeId type) const { return bounds_of(type) != nullptr; }
  // Each variable made from now on is at least this.
  [[nodiscard]] TypeId next_variable() const;
  bool equate(TypeId a, TypeId b) { return subtype(a, b) && subtype(b, a); }

  // Replaces each variable from `first` on that has lower bounds by their union.
  TypeId resolve(TypeId type, TypeId first, const TypeSet& kept = {});
  // Likewise, and one that has only upper bounds by their meet. It changes no bounds.
  TypeId zonk(TypeId type, TypeId first = kNeverType, const TypeSet& kept = {});
  // The union of the lower bounds of a variable that are no variables, if it has any.
  std::optional<TypeId> lower_bound(TypeId variable);
  // The most that a type may be. Nothing for a variable without a bound.
  std::optional<TypeId> upper_bound(TypeId type);
  // For code that takes a value apart: fixes the variables among its members at what they hold.
  TypeId settle(TypeId type);

 private:
  class Replacement;

  TypeTable& types_;
};

// Whether `?` is the type, or one of its members.
bool is_unknown(const TypeTable& table, TypeId type);

}  // namespace jird::typing
