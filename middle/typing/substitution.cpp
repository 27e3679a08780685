#include "middle/typing/substitution.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "frontend/types/binders.h"
#include "frontend/types/type_store.h"

namespace jird::typing {

class Substitution::Replacement {
 public:
  Replacement(Substitution& bounds, TypeId first, const TypeSet& kept, bool is_zonk)
      : bounds_(bounds), table_(bounds.types_), first_(first), kept_(kept), is_zonk_(is_zonk) {}

  TypeId visit(TypeId type) {
    return replace_variables(table_, type, [&](TypeId variable) {
      if (!bounds_.is_flexible(variable) || variable < first_ || kept_.contains(variable) ||
          open_.contains(variable)) {
        return variable;
      }
      if (const auto known = done_.find(variable); known != done_.end()) return known->second;
      open_.insert(variable);
      const TypeId solution = solve(variable);
      open_.erase(variable);
      return done_[variable] = solution;
    });
  }

 private:
  TypeId solve(TypeId variable) {
    const std::vector<TypeId> lower = bounds_.bounds_of(variable)->lower;
    std::vector<TypeId> parts;
    std::vector<TypeId> unsolved;
    for (const TypeId bound : lower) {
      if (table_.kind(bound) == TypeKind::Unknown) return bound;
      if (open_.contains(bound)) continue;
      const TypeId part = visit(bound);
      (bounds_.is_flexible(part) ? unsolved : parts).push_back(part);
    }
    if (parts.empty() && unsolved.empty()) {
      const std::optional<TypeId> upper = is_zonk_ ? bounds_.upper_bound(variable) : std::nullopt;
      return upper ? visit(*upper) : variable;
    }
    const TypeId known = table_.join(parts);
    // As the variable of `(None)` beside `(Some 1)`, one that only this expression has adds
    // nothing.
    std::erase_if(unsolved, [&](TypeId other) {
      return !is_zonk_ && other >= first_ && known != kNeverType && bounds_.subtype(other, known);
    });
    for (const TypeId other : unsolved) {
      const std::vector<TypeId>& held = bounds_.bounds_of(other)->lower;
      std::erase_if(parts, [&](TypeId part) { return std::ranges::count(held, part) != 0; });
    }
    parts.insert(parts.end(), unsolved.begin(), unsolved.end());
    return table_.join(parts);
  }

  Substitution& bounds_;
  TypeTable& table_;
  const TypeId first_;
  const TypeSet& kept_;
  const bool is_zonk_;
  TypeSet open_;
  std::unordered_map<TypeId, TypeId> done_;
};

TypeId Substitution::next_variable() const {
  return {static_cast<uint32_t>(types_.store().nodes.size()) | TypeId::kNodeBit};
}

TypeId Substitution::resolve(TypeId type, TypeId first, const TypeSet& kept) {
  return Replacement(*this, first, kept, false).visit(type);
}

TypeId Substitution::zonk(TypeId type, TypeId first, const TypeSet& kept) {
  return Replacement(*this, first, kept, true).visit(type);
}

std::optional<TypeId> Substitution::lower_bound(TypeId variable) {
  std::vector<TypeId> parts = bounds_of(variable)->lower;
  std::erase_if(parts, [&](TypeId bound) { return is_flexible(bound) || bound == kNeverType; });
  return parts.empty() ? std::nullopt : std::optional(types_.join(parts));
}

std::optional<TypeId> Substitution::upper_bound(TypeId type) {
  if (!is_flexible(type)) return type;
  TypeId meet = kAnyType;
  for (const TypeId bound : bounds_of(type)->upper) {
    if (!is_flexible(bound)) meet = meet == kAnyType ? bound : types_.refine(meet, bound);
  }
  return meet == kAnyType ? std::nullopt : std::optional(meet);
}

TypeId Substitution::settle(TypeId type) {
  std::vector<TypeId> members = types_.members(type);
  bool has_changed = false;
  for (TypeId& member : members) {
    const std::optional<TypeId> held = is_flexible(member) ? lower_bound(member) : std::nullopt;
    if (!held || !subtype(member, *held)) continue;
    member = *held;
    has_changed = true;
  }
  return has_changed ? types_.join(members) : type;
}

bool is_unknown(const TypeTable& table, TypeId type) {
  const TypeKind kind = table.kind(type);
  if (kind != TypeKind::Or && kind != TypeKind::And) return kind == TypeKind::Unknown;
  return std::ranges::any_of(table.node(type).children,
                             [&](TypeId member) { return is_unknown(table, member); });
}

}  // namespace jird::typing
