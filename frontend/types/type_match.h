// Matching types that have variables to solve.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "frontend/types/type_table.h"

namespace jird {

// Its own variables collect bounds; any other variable is rigid. Each new bound goes on a trail,
// and a match that fails leaves none.
//
//   TypeMatch match(table);
//   ArrowType arrow = *table.as_arrow(match.instantiate(arm));
//   if (match.subtype(argument, arrow.parameter(0))) result = match.solve(arrow.result);
class TypeMatch {
 public:
  struct Bounds {
    std::vector<TypeId> lower;
    std::vector<TypeId> upper;
  };
  // The slots of a class, as an open record.
  using Slots = std::function<TypeId(TypeId)>;

  // With `slots` it follows the rules of signed code: a class meets a protocol, and `?` carries no
  // capability.
  explicit TypeMatch(TypeTable& table, Slots slots = {})
      : table_(table), slots_(std::move(slots)) {}

  TypeId new_variable(TypeId bound = kAnyType);
  // Gives the variables of a `forall` to this match. Any other type comes back as it is.
  TypeId instantiate(TypeId type);
  void adopt(TypeList variables);
  // Null unless it is one of its own variables.
  [[nodiscard]] const Bounds* bounds_of(TypeId type) const;
  // The variables that the bounds of those before `first` have come to reach since the mark.
  std::unordered_set<TypeId> reached_from_outside(size_t mark, TypeId first);

  // Whether bounds on the variables can put every value of `a` in `b`.
  bool subtype(TypeId a, TypeId b);
  // Whether some value may be in both. The variables of `b` are bound as by those values alone.
  bool overlaps(TypeId a, TypeId b);
  // Replaces each variable by the union of its lower bounds, or else the meet of its upper ones.
  TypeId solve(TypeId type);

  [[nodiscard]] size_t mark() const { return trail_.size(); }
  void undo(size_t mark);
  // Advances with each new bound and each undoing.
  [[nodiscard]] uint64_t generation() const { return generation_; }

 private:
  struct Step {
    TypeId variable;
    bool is_lower;
  };

  bool match_structure(TypeId a, TypeId b);
  bool match_unknown(TypeId b);
  bool match_application(TypeId applied, TypeId other, bool is_left);
  std::optional<TypeId> function_in(TypeId type, size_t count);
  [[nodiscard]] bool is_open_application(TypeId type) const;
  bool match_rigidly(TypeId a, TypeId b);
  bool match_qualified(TypeId a, TypeId b);
  bool match_union(TypeId a, TypeId b);
  bool match_constructor(TypeId a, TypeId b);
  bool match_rows(TypeId a, TypeId b);
  bool add_bound(TypeId variable, TypeId bound, bool is_lower);
  bool record(TypeId variable, TypeId bound, bool is_lower);
  void for_own_variables(TypeId type, const std::function<void(TypeId)>& visit);
  [[nodiscard]] bool is_open(TypeId type) const;
  TypeId solve_variable(TypeId variable);

  TypeTable& table_;
  Slots slots_;
  std::unordered_map<TypeId, Bounds> bounds_;
  std::vector<Step> trail_;
  std::vector<std::pair<TypeId, TypeId>> assumed_;  // recursive types that are being matched
  std::vector<TypeId> solving_;
  uint64_t generation_ = 0;
};

}  // namespace jird
