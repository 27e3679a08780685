// The rules of a match that compare two types part by part.
#include <algorithm>

#include "frontend/types/arrows.h"
#include "frontend/types/classes.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/rows.h"
#include "frontend/types/type_match.h"

namespace jird {

using enum TypeKind;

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
