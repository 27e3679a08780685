#include "frontend/types/type_match.h"

#include <algorithm>

#include "frontend/types/arrows.h"
#include "frontend/types/binders.h"
#include "frontend/types/classes.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/kinds.h"
#include "frontend/types/rows.h"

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

bool TypeMatch::match_constructor(TypeId a, TypeId b) {
  const TypeNode& wanted = table_.node(b);
  const std::vector<TypeId>& parts = wanted.children;
  const IsBelow is_below = [&](TypeId x, TypeId y) { return subtype(x, y); };
  const bool is_alike = table_.kind(a) == wanted.kind;
  const auto parts_fit = [&](auto part_of_a) {
    for (size_t i = 0; i < parts.size(); ++i) {
      if (!subtype(part_of_a(i), parts[i])) return false;
    }
    return true;
  };
  if (wanted.kind == Not) return !table_.overlaps(a, table_.erase(parts[0]));
  if ((table_.store().facts(a).may & ~table_.store().facts(b).may) != 0) return false;
  switch (wanted.kind) {
    case Pair:
      return subtype(table_.car(a), parts[0]) && subtype(table_.cdr(a), parts[1]);
    case ListOf:
      if (is_alike) return subtype(table_.node(a).children[0], parts[0]);
      return subtype(table_.car(a), parts[0]) && subtype(table_.cdr(a), b);
    case Vector:
      return table_.vector_length(a) == parts.size() &&
             parts_fit([&](size_t i) { return table_.vector_element(a, i); });
    case VectorOf:
      return subtype(table_.vector_element(a), parts[0]);
    case Box:
      return subtype(table_.box_content(a), parts[0]);
    case Values:
      return table_.value_count(a) == parts.size() &&
             parts_fit([&](size_t i) { return table_.nth_value(a, i); });
    case Record:
      if (slots_ && is_class(table_.kind(a)) && parts.back() == kAnyType) {
        return match_rows(slots_(a), b);
      }
      [[fallthrough]];
    case Variant:
      return is_alike && match_rows(a, b);
    case Lambda: {
      if (!is_alike || binder_count(wanted) != binder_count(table_.node(a))) return false;
      const std::vector<TypeId> variables = table_.variables_for(b);
      return subtype(table_.open(a, variables), table_.open(b, variables));
    }
    case Arrow:
    case Predicate:
      return table_.as_arrow(a) && is_arrow_below(table_, a, b, is_below);
    case Effects:
      return is_alike && are_effects_below(table_, a, b, is_below);
    case Handler: {
      if (!is_alike) return false;
      const std::vector<TypeId>& given = table_.node(a).children;
      return are_named_alike(table_, given[0], parts[0], is_below) && subtype(parts[1], given[1]) &&
             subtype(given[2], parts[2]) && are_effects_below(table_, given[3], parts[3], is_below);
    }
    case Named:
      if (slots_ && wanted.number == kTableType && a.is_atoms()) return match_unknown(b);
      [[fallthrough]];
    case Apply:
      return is_alike && are_named_alike(table_, a, b, is_below);
    case Qualified:
      return is_alike ? match_qualified(a, b) : subtype(a, parts.back());
    case Where:
    case Cap:
      return subtype(a, parts[0]) &&
             is_subset(table_, a,
                       table_.intern({wanted.kind, {kAnyType}, wanted.label, wanted.binding}));
    case Linear:
    case Unused:
      return subtype(is_alike ? table_.node(a).children[0] : a, parts[0]);
    default:
      return false;
  }
}

// `a` may ask only for constraints that `b` is given.
bool TypeMatch::match_qualified(TypeId a, TypeId b) {
  const TypeList asked = table_.node(a).children;
  const TypeList given = table_.node(b).children;
  const IsBelow is_below = [&](TypeId x, TypeId y) { return subtype(x, y); };
  return subtype(asked.back(), given.back()) &&
         std::all_of(asked.begin(), asked.end() - 1, [&](TypeId constraint) {
           return std::any_of(given.begin(), given.end() - 1, [&](TypeId other) {
             const size_t start = mark();
             if (are_named_alike(table_, constraint, other, is_below)) return true;
             undo(start);
             return false;
           });
         });
}

bool TypeMatch::match_rows(TypeId a, TypeId b) {
  const TypeKind kind = table_.kind(b);
  Row extra = row_of(table_, a);
  Row wanted = row_of(table_, b);
  Row missing{.tail = wanted.tail};
  for (const auto& [label, type] : wanted.fields) {
    if (const std::optional<TypeId> given = extra.field(label)) {
      if (!subtype(*given, type)) return false;
      extra.fields.erase(label);
    } else {
      missing.fields.emplace(label, type);
    }
  }
  const bool closes = kind == Record && wanted.tail == kNeverType;
  if (bounds_.contains(extra.tail) && (closes || !missing.fields.empty())) {
    return (extra.fields.empty() || wanted.tail == kAnyType) &&
           subtype(extra.tail, make_row(table_, kind, std::move(missing)));
  }
  if (kind == Record ? !missing.fields.empty()
                     : extra.tail == kAnyType && !missing.fields.empty()) {
    return false;
  }
  if (extra.fields.empty() &&
      (kind == Variant || !bounds_.contains(wanted.tail) || !extra.tail.is_atoms())) {
    return extra.tail == kNeverType && kind == Record ? wanted.tail.is_atoms()
                                                      : subtype(extra.tail, wanted.tail);
  }
  return subtype(make_row(table_, kind, std::move(extra)), wanted.tail);
}

}  // namespace jird
