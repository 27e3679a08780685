// The rules of a match for variables, binders, unions and applications.
#include <algorithm>

#include "frontend/types/arrows.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/kinds.h"
#include "frontend/types/type_match.h"

namespace jird {

using enum TypeKind;

namespace {

// Whether one of its values, or a part of one, must carry a capability.
bool holds_capability(const TypeTable& table, TypeId type) {
  bool holds = false;
  walk_nodes(table, type, [&](TypeId, const TypeNode& node) {
    holds = holds || node.kind == Cap;
    const TypeList parts = node.children;
    return node.kind == Arrow ? parts.last(2) : parts;
  });
  return holds;
}

}  // namespace

bool TypeMatch::subtype(TypeId a, TypeId b) {
  TypeStore& store = table_.store();
  if (a == kNeverType) {
    for_own_variables(b, [&](TypeId variable) { record(variable, kNeverType, true); });
    return true;
  }
  if (a == b || (b.is_atoms() && (store.facts(a).may & ~b.raw) == 0)) return true;
  const TypeEffort effort(store);
  if (effort.is_spent()) return false;
  // The relation on sets leaves these to the match.
  const bool is_quantified = needs_matching(table_.kind(a));
  if (!is_quantified && !is_open(a) && !is_open(b) && table_.kind(b) != Effects) {
    if (is_subset(table_, a, b)) return true;
    if (!slots_) return false;
  }
  const size_t start = mark();
  if (match_structure(a, b)) return true;
  undo(start);
  return !is_quantified && is_subset(table_, a, b);
}

bool TypeMatch::match_structure(TypeId a, TypeId b) {
  const TypeKind left = table_.kind(a);
  const TypeKind right = table_.kind(b);
  const auto below_b = [&](TypeId part) { return subtype(part, b); };
  const auto above_a = [&](TypeId part) { return subtype(a, part); };
  if (left == Or) return std::ranges::all_of(table_.node(a).children, below_b);
  if (right == And) return std::ranges::all_of(table_.node(b).children, above_a);
  if (bounds_.contains(b)) {
    return add_bound(b, instantiate(a), true) && (!bounds_.contains(a) || add_bound(a, b, false));
  }
  if (left == Unknown) return match_unknown(b);
  if (right == Unknown) return (table_.store().facts(a).may & kGradedAtom) == 0;
  if (bounds_.contains(a)) return add_bound(a, b, false);
  if (right == Effects && left != Effects) return subtype(a, table_.node(b).children.back());
  if (is_open_application(b)) return match_application(b, a, false);
  if (is_open_application(a)) return match_application(a, b, true);
  if (right == Forall || (left == Exists && right == Exists)) return match_rigidly(a, b);
  if (left == Forall) return (right == Or && match_union(a, b)) || subtype(instantiate(a), b);
  if (right == Mu || (is_recursive(left) && !(left == ListOf && right == ListOf))) {
    if (std::ranges::count(assumed_, std::pair(a, b)) != 0) return true;
    assumed_.emplace_back(a, b);
    const bool fits = is_recursive(left) ? below_b(unfold(table_, a)) : above_a(unfold(table_, b));
    assumed_.pop_back();
    return fits;
  }
  const size_t start = mark();
  if (right == Or ? match_union(a, b) : right != Atoms && match_constructor(a, b)) return true;
  undo(start);
  if (slots_ && left == And) {
    // A test has narrowed a variable, whose other values then need not fit.
    const TypeList parts = table_.node(a).children;
    if (parts.size() == 2 && parts[0].is_atoms() && bounds_.contains(parts[1])) {
      const TypeId allowed = table_.join(b, table_.complement(parts[0]));
      return subtype(parts[1], allowed) || below_b(parts[0]);
    }
  }
  const bool is_below_children = left == And || left == Variable || left == Where || left == Cap;
  return is_below_children && std::ranges::any_of(table_.node(a).children, below_b);
}

// The variables of `b` are rigid, and may not reach the bounds of an older variable.
bool TypeMatch::match_rigidly(TypeId a, TypeId b) {
  const bool is_exists = table_.kind(b) == Exists;
  const std::vector<TypeId> rigid = table_.variables_for(is_exists ? a : b);
  if (is_exists) {
    if (rigid.size() != binder_count(table_.node(b))) return false;
    const std::vector<TypeId> wanted = table_.variables_for(b);
    for (size_t i = 0; i < rigid.size(); ++i) {
      const TypeId bound = table_.substitute(table_.node(wanted[i]).children[0], wanted, rigid);
      if (!subtype(rigid[i], bound)) return false;
    }
    a = table_.open(a, rigid);
  }
  const size_t start = mark();
  if (!subtype(a, table_.open(b, rigid))) return false;
  const std::unordered_set<TypeId> reached = reached_from_outside(start, std::ranges::min(rigid));
  return std::ranges::none_of(rigid, [&](TypeId variable) { return reached.contains(variable); });
}

bool TypeMatch::match_unknown(TypeId b) {
  if (!slots_) return true;
  if (holds_capability(table_, b)) return false;
  for_own_variables(b, [&](TypeId variable) { record(variable, table_.unknown(), true); });
  return true;
}

bool TypeMatch::is_open_application(TypeId type) const {
  return table_.kind(type) == Apply && bounds_.contains(table_.node(type).children[0]);
}

// The function that gives the type when it is applied to its last `count` parts.
std::optional<TypeId> TypeMatch::function_in(TypeId type, size_t count) {
  if (table_.kind(type) == Or && (table_.atoms(type) & ~types::List) != 0) {
    type = table_.node(type).children.back();
  }
  if (table_.kind(type) == Apply) return table_.node(type).children[0];
  TypeNode node{Atoms};
  if (table_.is_subtype(type, table_.list_of(kAnyType))) {
    node = {ListOf, {kAnyType}};
  } else if (table_.atoms(type) == types::Vector) {
    node = {VectorOf, {kAnyType}};
  } else if (const TypeKind kind = table_.kind(type);
             kind == Named || kind == Box || kind == Pair) {
    node = table_.node(type);
  }
  if (node.children.size() < count) return std::nullopt;
  std::vector<TypeId> variables(count);
  for (TypeId& variable : variables) variable = table_.new_variable("a");
  std::ranges::copy(variables, node.children.end() - std::ssize(variables));
  return table_.bind(Lambda, variables, table_.make(std::move(node)));
}

// A variable that stands for a function is solved by the first type that it meets.
bool TypeMatch::match_application(TypeId applied, TypeId other, bool is_left) {
  TypeNode node = table_.node(applied);
  const TypeId head = node.children[0];
  const std::vector<TypeId>& lower = bounds_[head].lower;
  const auto known = std::ranges::find_if(lower, [&](TypeId bound) {
    return bound != kNeverType && table_.kind(bound) != Unknown && !bounds_.contains(bound);
  });
  const std::optional<TypeId> function =
      known != lower.end() ? *known : function_in(other, node.children.size() - 1);
  if (!function || !subtype(*function, head) || !subtype(head, *function)) return false;
  if (bounds_.contains(*function)) {
    return are_named_alike(table_, applied, other,
                           [&](TypeId x, TypeId y) { return subtype(x, y); });
  }
  node.children[0] = *function;
  const TypeId reduced = table_.make(std::move(node));
  return is_left ? subtype(reduced, other) : subtype(other, reduced);
}

// A bare variable takes only what no other member does.
bool TypeMatch::match_union(TypeId a, TypeId b) {
  std::vector<TypeId> arms = table_.node(b).children;
  if (!is_open(a) && !needs_matching(table_.kind(a))) {
    TypeId rest = a;
    for (const TypeId arm : arms) {
      if (!is_open(arm)) rest = table_.difference(rest, arm);
    }
    if (rest != a && table_.kind(rest) != And) return subtype(rest, b);
    const TypeId first{a.raw & -a.raw};
    if (a.is_atoms() && first != a) return subtype(first, b) && subtype({a.raw ^ first.raw}, b);
  }
  std::ranges::sort(arms, {}, [&](TypeId arm) { return std::pair(bounds_.contains(arm), arm); });
  return std::ranges::any_of(arms, [&](TypeId arm) { return subtype(a, arm); });
}

}  // namespace jird
