// The variables of a match: their bounds, and their solutions. The rules that find the bounds are
// in match_structure.cpp and match_constructors.cpp.
#include "frontend/types/type_match.h"

#include <algorithm>

#include "frontend/types/binders.h"
#include "frontend/types/type_store.h"

namespace jird {

using enum TypeKind;

TypeId TypeMatch::new_variable(TypeId bound) {
  const TypeId variable = table_.new_variable("a", bound);
  bounds_[variable].upper = {bound};
  return variable;
}

TypeId TypeMatch::instantiate(TypeId type) {
  if (table_.kind(type) != Forall) return type;
  const std::vector<TypeId> variables = table_.variables_for(type);
  adopt(variables);
  return table_.open(type, variables);
}

void TypeMatch::adopt(TypeList variables) {
  for (const TypeId variable : variables) bounds_[variable].upper = table_.node(variable).children;
}

const TypeMatch::Bounds* TypeMatch::bounds_of(TypeId type) const {
  const auto found = bounds_.find(type);
  return found == bounds_.end() ? nullptr : &found->second;
}

std::unordered_set<TypeId> TypeMatch::reached_from_outside(size_t mark, TypeId first) {
  std::unordered_set<TypeId> reached;
  std::vector<TypeId> pending;
  const auto reach = [&](TypeId variable) {
    if (reached.insert(variable).second) pending.push_back(variable);
    return false;
  };
  for (size_t i = mark; i < trail_.size(); ++i) {
    if (trail_[i].variable < first) reach(trail_[i].variable);
  }
  while (!pending.empty()) {
    const Bounds* bounds = bounds_of(pending.back());
    pending.pop_back();
    if (bounds == nullptr) continue;
    for (const TypeId bound : bounds->lower) any_variable(table_, bound, reach);
    for (const TypeId bound : bounds->upper) any_variable(table_, bound, reach);
  }
  return reached;
}

bool TypeMatch::overlaps(TypeId a, TypeId b) {
  const TypeId widest = table_.erase(b);
  if (!table_.overlaps(a, widest)) return false;
  if (is_open(b) && !subtype(table_.refine(a, widest), b)) {
    // Nothing is known of what those values give the variables.
    for_own_variables(b, [&](TypeId variable) { record(variable, table_.erase(variable), true); });
  }
  return true;
}

void TypeMatch::undo(size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    Bounds& bounds = bounds_[trail_.back().variable];
    (trail_.back().is_lower ? bounds.lower : bounds.upper).pop_back();
    ++generation_;
  }
}

TypeId TypeMatch::solve(TypeId type) {
  return replace_variables(table_, type, [&](TypeId variable) {
    return bounds_.contains(variable) ? solve_variable(variable) : variable;
  });
}

TypeId TypeMatch::solve_variable(TypeId variable) {
  const TypeEffort effort(table_.store());
  const auto is_solving = [&](TypeId type) { return std::ranges::count(solving_, type) != 0; };
  if (is_solving(variable) || effort.is_spent()) return table_.erase(variable);
  solving_.push_back(variable);
  const Bounds& bounds = bounds_[variable];
  // The lower bounds of a variable below this one are among its own.
  const bool has_lower =
      std::ranges::any_of(bounds.lower, [&](TypeId bound) { return !bounds_.contains(bound); });
  TypeId solution = has_lower ? kNeverType : kAnyType;
  for (const TypeId bound : has_lower ? bounds.lower : bounds.upper) {
    if (has_lower ? bounds_.contains(bound) : is_solving(bound)) continue;
    solution =
        has_lower ? table_.join(solution, solve(bound)) : table_.refine(solution, solve(bound));
  }
  solving_.pop_back();
  return solution;
}

bool TypeMatch::is_open(TypeId type) const {
  return table_.store().has(type, type_parts::Unknown) ||
         any_variable(table_, type, [&](TypeId variable) { return bounds_.contains(variable); });
}

void TypeMatch::for_own_variables(TypeId type, const std::function<void(TypeId)>& visit) {
  any_variable(table_, type, [&](TypeId variable) {
    if (bounds_.contains(variable)) visit(variable);
    return false;
  });
}

bool TypeMatch::record(TypeId variable, TypeId bound, bool is_lower) {
  std::vector<TypeId>& known = is_lower ? bounds_[variable].lower : bounds_[variable].upper;
  if (std::ranges::find(known, bound) != known.end()) return false;
  known.push_back(bound);
  trail_.push_back({variable, is_lower});
  ++generation_;
  return true;
}

bool TypeMatch::add_bound(TypeId variable, TypeId bound, bool is_lower) {
  if (any_variable(table_, bound, [&](TypeId other) { return other == variable; })) return false;
  if (!record(variable, bound, is_lower)) return true;
  const std::vector<TypeId> opposite = is_lower ? bounds_[variable].upper : bounds_[variable].lower;
  return std::ranges::all_of(opposite, [&](TypeId other) {
    return is_lower ? subtype(bound, other) : subtype(other, bound);
  });
}

}  // namespace jird
