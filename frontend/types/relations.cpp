// Subtype and overlaps: the quick answers, and a memory of the slow ones.
#include "frontend/types/classes.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/type_match.h"

namespace jird {
namespace {

// A program may have thousands of classes, which is too many to remember in pairs.
bool are_classes(const TypeTable& table, TypeId a, TypeId b) {
  return is_class(table.kind(a)) && is_class(table.kind(b));
}

}  // namespace

bool is_subset(TypeTable& table, TypeId a, TypeId b) {
  TypeStore& store = table.store();
  const TypeFacts left = store.facts(a);
  const TypeFacts right = store.facts(b);
  if (a == b || (left.may & ~right.whole) == 0) return true;
  if ((left.whole & ~right.may) != 0) return false;
  if (are_classes(table, a, b)) return is_subclass(table, a, b);
  return remembered(store, store.subtypes, pair_key(a, b),
                    [&] { return is_empty(table, {{a}, {b}}); });
}

bool is_matched(TypeTable& table, TypeId a, TypeId b) {
  std::vector<TypeStore::Knot>& knots = table.store().knots;
  const size_t outer_knots = knots.size();
  try {
    return TypeMatch(table).subtype(a, b);
  } catch (const TypeFault&) {
    knots.resize(outer_knots);
    return false;
  }
}

bool TypeTable::is_subtype(TypeId a, TypeId b) {
  if (a.is_atoms() && b.is_atoms()) return (a.raw & ~b.raw) == 0;
  if (is_subset(*this, a, b)) return true;
  const bool is_gradual =
      store_->has(a, type_parts::Unknown) || store_->has(b, type_parts::Unknown);
  return is_gradual && is_matched(*this, a, b);
}

bool TypeTable::overlaps(TypeId a, TypeId b) {
  const TypeFacts left = store_->facts(a);
  const TypeFacts right = store_->facts(b);
  if ((left.may & right.may) == 0) return false;
  if ((left.whole & right.whole) != 0) return true;
  if (are_classes(*this, a, b)) return !has_no_instance(*this, {{a, b}});
  return remembered(*store_, store_->overlaps, pair_key(std::min(a, b), std::max(a, b)),
                    [&] { return !is_empty(*this, {{a, b}}); });
}

}  // namespace jird
