// The normal forms of intersections and differences. Both are pushed into containers, and `and` or
// `not` stays only where no container can say the same.
#include <algorithm>
#include <utility>

#include "frontend/types/binders.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/products.h"

namespace jird {
namespace {

using enum TypeKind;

// An `And`, or any other type as an `And` of one.
struct Conjunction {
  std::vector<TypeId> required;
  TypeId excluded = kNeverType;
};

class Refiner {
 public:
  explicit Refiner(TypeTable& table) : table_(table), store_(table.store()), effort_(store_) {}

  TypeId meet(TypeId a, TypeId b) {
    if (!table_.overlaps(a, b)) return kNeverType;
    if (is_subset(table_, a, b)) return a;
    if (is_subset(table_, b, a)) return b;
    if (effort_.is_spent()) return unsimplified(a, b);
    if (is(a, Or)) return each_member(a, [&](TypeId member) { return table_.refine(member, b); });
    if (is(b, Or)) return each_member(b, [&](TypeId member) { return table_.refine(a, member); });
    if (is(a, And) || is(a, Not) || is(b, And) || is(b, Not)) return meet_conjunctions(a, b);
    for (const auto& [type, other] : {std::pair(a, b), std::pair(b, a)}) {
      if (is(type, Where) || is(type, Cap)) return on_base(type, table_.refine(base(type), other));
      if ((is(type, Linear) || is(type, Unused)) && (store_.facts(other).may & kGradedAtom) == 0) {
        return table_.refine(base(type), other);
      }
    }
    if (is(a, ListOf) && is(b, ListOf)) return table_.list_of(table_.refine(base(a), base(b)));
    if (can_unfold(a, b)) return tie(a, b, true);
    if (const std::optional<TypeId> product = meet_products(table_, a, b)) return *product;
    return irreducible({{a, b}});
  }

  TypeId subtract(TypeId a, TypeId b) {
    if (!table_.overlaps(a, b)) return a;
    if (is_subset(table_, a, b)) return kNeverType;
    if (effort_.is_spent()) return unsimplified(a, negation(b));
    if (is(b, Not)) return table_.refine(a, base(b));
    if (is(a, Or))
      return each_member(a, [&](TypeId member) { return table_.difference(member, b); });
    if (is(b, Or)) {
      TypeId rest = a;
      for (const TypeId member : table_.node(b).children) {
        if (effort_.is_spent()) return unsimplified(rest, negation(b));
        rest = table_.difference(rest, member);
      }
      return rest;
    }
    if (const Conjunction parts = split(b); parts.excluded != kNeverType) {
      return table_.join(table_.difference(a, table_.make({And, parts.required})),
                         table_.refine(a, parts.excluded));
    }
    if (is(a, Not)) return negation(table_.join(base(a), b));
    if (is(a, And)) return subtract_from_conjunction(split(a), b);
    if (a.is_atoms()) {
      if ((a.raw & types::Other) != 0) return negation(table_.join(TypeId::of(~a.raw), b));
      const TypeId touched{a.raw & table_.atoms(b) & ~table_.whole_atoms(b)};
      if (touched != a) {
        return table_.join({a.raw & ~table_.atoms(b)}, table_.difference(touched, b));
      }
    }
    if (is(a, Where) || is(a, Cap)) return on_base(a, table_.difference(base(a), b));
    if (can_unfold(a, b)) return tie(a, b, false);
    if (const std::optional<TypeId> product = subtract_products(table_, a, b)) return *product;
    return irreducible({{a}, b});
  }

 private:
  [[nodiscard]] bool is(TypeId type, TypeKind kind) const { return table_.kind(type) == kind; }
  [[nodiscard]] TypeId base(TypeId type) const { return table_.node(type).children[0]; }

  TypeId on_base(TypeId tagged, TypeId new_base) {
    TypeNode node = table_.node(tagged);
    node.children = {new_base};
    return table_.make(std::move(node));
  }

  template <typename Change>
  TypeId each_member(TypeId type, Change change) {
    std::vector<TypeId> members = table_.members(type);
    std::ranges::transform(members, members.begin(), change);
    return table_.join(members);
  }

  TypeId negation(TypeId type) {
    if (type.is_atoms()) return TypeId::of(~type.raw);
    return is(type, Not) ? base(type) : table_.intern({Not, {type}});
  }

  // For when the allowance is spent.
  TypeId unsimplified(TypeId a, TypeId b) {
    if (a == kNeverType) return a;
    if (a == kAnyType) return b;
    std::vector<TypeId> members = table_.arms(a);
    for (const TypeId member : table_.arms(b)) {
      if (std::ranges::find(members, member) == members.end()) members.push_back(member);
    }
    return members.size() == 1 ? a : table_.intern({And, std::move(members)});
  }

  Conjunction split(TypeId type) {
    Conjunction parts;
    for (const TypeId member : table_.arms(type)) {
      if (is(member, Not)) {
        parts.excluded = table_.join(parts.excluded, base(member));
      } else {
        parts.required.push_back(member);
      }
    }
    return parts;
  }

  TypeId irreducible(const Conjunction& parts) {
    std::vector<TypeId> kept;
    for (const TypeId member : parts.required) {
      if (std::ranges::any_of(kept,
                              [&](TypeId other) { return is_subset(table_, other, member); })) {
        continue;
      }
      std::erase_if(kept, [&](TypeId other) { return is_subset(table_, member, other); });
      kept.push_back(member);
    }
    if (parts.excluded != kNeverType) kept.push_back(negation(parts.excluded));
    return kept.size() == 1 ? kept[0] : table_.intern({And, std::move(kept)});
  }

  TypeId meet_conjunctions(TypeId a, TypeId b) {
    Conjunction left = split(a);
    const Conjunction right = split(b);
    if (const TypeId excluded = table_.join(left.excluded, right.excluded);
        excluded != kNeverType) {
      const TypeId required =
          table_.refine(table_.make({And, left.required}), table_.make({And, right.required}));
      return table_.difference(required, excluded);
    }
    std::vector<TypeId>& all = left.required;
    const size_t first_added = all.size();
    all.insert(all.end(), right.required.begin(), right.required.end());
    for (size_t added = first_added; added < all.size(); ++added) {
      for (size_t i = 0; i < first_added; ++i) {
        const TypeId both = table_.refine(all[i], all[added]);
        if (is(both, And)) continue;
        all[i] = both;
        all.erase(all.begin() + added);
        return table_.make({And, std::move(all)});
      }
    }
    return irreducible(left);
  }

  TypeId subtract_from_conjunction(Conjunction parts, TypeId b) {
    for (TypeId& member : parts.required) {
      const TypeId rest = table_.difference(member, b);
      if (rest == member || store_.has(rest, type_parts::Negation)) continue;
      member = rest;
      return table_.difference(table_.make({And, parts.required}), parts.excluded);
    }
    parts.excluded = table_.join(parts.excluded, b);
    return irreducible(parts);
  }

  // Nothing is gained by unfolding against a type whose values are unknown.
  [[nodiscard]] bool can_unfold(TypeId a, TypeId b) const {
    const auto is_opaque = [&](TypeId type) {
      return table_.kind(type) >= Variable || is(type, Unknown);
    };
    const auto unfolds = [&](TypeId type, TypeId other) {
      return is_recursive(table_.kind(type)) && (is(other, Mu) || !is_opaque(other));
    };
    return unfolds(a, b) || unfolds(b, a);
  }

  // Unfolds one side. Where the same question comes up again, the answer is recursive.
  TypeId tie(TypeId a, TypeId b, bool is_meet) {
    for (TypeStore::Knot& knot : store_.knots) {
      if (knot.key != pair_key(a, b) || knot.is_meet != is_meet) continue;
      if (knot.variable == kNeverType) knot.variable = table_.new_variable("self");
      return knot.variable;
    }
    store_.knots.push_back({pair_key(a, b), is_meet, kNeverType});
    const bool unfolds_left = is_recursive(table_.kind(a));
    const TypeId left = unfolds_left ? unfold(table_, a) : a;
    const TypeId right = unfolds_left ? b : unfold(table_, b);
    const TypeId body = is_meet ? table_.refine(left, right) : table_.difference(left, right);
    const TypeId self = store_.knots.back().variable;
    store_.knots.pop_back();
    if (self == kNeverType) return body;
    const bool is_plainer = is_meet || !store_.has(body, type_parts::Negation);
    if (is_plainer && !effort_.is_spent() && is_guarded(table_, self, body)) {
      return table_.bind(Mu, {&self, 1}, body);
    }
    if (is_meet) return irreducible({.required = {a, b}});
    return irreducible({.required = {a}, .excluded = b});
  }

  TypeTable& table_;
  TypeStore& store_;
  const TypeEffort effort_;
};

}  // namespace

TypeId TypeTable::refine(TypeId a, TypeId b) {
  if (a.is_atoms() && b.is_atoms()) return {a.raw & b.raw};
  const TypeFacts left = store_->facts(a);
  const TypeFacts right = store_->facts(b);
  if ((left.may & right.may) == 0) return kNeverType;
  if (a == b || (left.may & ~right.whole) == 0) return a;
  if ((right.may & ~left.whole) == 0) return b;
  const auto compute = [&] { return Refiner(*this).meet(a, b); };
  // An answer inside a knot may name its variable.
  if (!store_->knots.empty()) return compute();
  return remembered(*store_, store_->meets, pair_key(a, b), compute);
}

TypeId TypeTable::difference(TypeId a, TypeId b) {
  if ((store_->facts(a).may & store_->facts(b).may) == 0) return a;
  if (b.is_atoms()) return refine(a, TypeId::of(~b.raw));
  const auto compute = [&] { return Refiner(*this).subtract(a, b); };
  if (!store_->knots.empty()) return compute();
  return remembered(*store_, store_->differences, pair_key(a, b), compute);
}

}  // namespace jird
