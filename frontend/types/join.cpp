// The normal form of a union.
#include <algorithm>
#include <utility>

#include "frontend/types/emptiness.h"

namespace jird {
namespace {

using enum TypeKind;

class UnionBuilder {
 public:
  explicit UnionBuilder(TypeTable& table) : table_(table), store_(table.store()), effort_(store_) {}

  // No member of one type subsumes another, so they are compared only with the earlier ones.
  void add(TypeId type) {
    std::vector<TypeId> added;
    for (const TypeId member : table_.members(type)) {
      if (member.is_atoms()) {
        atoms_ |= member.raw;
      } else if (seen_.insert(member).second && !is_subsumed(member)) {
        added.push_back(member);
      }
    }
    for (const TypeId member : added) {
      if (effort_.is_spent()) break;
      std::erase_if(members_, [&](TypeId other) { return is_within(other, member); });
    }
    members_.insert(members_.end(), added.begin(), added.end());
  }

  TypeId finish() {
    fold_lists();
    if (const std::optional<TypeId> negation = as_negation()) return *negation;
    add_covered_atoms();
    rejoin_conjunctions();
    std::erase_if(members_,
                  [&](TypeId member) { return (store_.facts(member).may & ~atoms_) == 0; });
    for (const TypeId member : members_) atoms_ &= ~store_.facts(member).whole;
    const TypeId type = as_written();
    const auto folded = store_.folded.find(type);
    return folded == store_.folded.end() ? type : folded->second;
  }

 private:
  bool is_within(TypeId a, TypeId b) {
    const TypeEffort step(store_);
    return !step.is_spent() && (table_.atoms(a) & table_.atoms(b)) != 0 && is_subset(table_, a, b);
  }

  bool is_subsumed(TypeId member) {
    return !effort_.is_spent() &&
           std::ranges::any_of(members_, [&](TypeId other) { return is_within(member, other); });
  }

  TypeId as_written() {
    std::vector<TypeId> all = members_;
    if (atoms_ != types::Never || all.empty()) all.push_back({atoms_});
    return all.size() == 1 ? all[0] : table_.intern({Or, std::move(all)});
  }

  void fold_lists() {
    for (const TypeId member : members_) atoms_ |= store_.facts(member).whole & types::Null;
    if ((atoms_ & types::Null) == 0) return;
    for (const TypeId member : std::vector(members_)) {
      const TypeNode& node = table_.node(member);
      if (node.kind == Pair && table_.kind(node.children[1]) == ListOf &&
          table_.node(node.children[1]).children[0] == node.children[0]) {
        add(node.children[1]);
      }
    }
  }

  // `(or (not a) b)` is `(not (and a (not b)))`, which is better if that needs no `and`.
  std::optional<TypeId> as_negation() {
    const auto negation =
        std::ranges::find(members_, Not, [&](TypeId member) { return table_.kind(member); });
    if (negation == members_.end() || effort_.is_spent()) return std::nullopt;
    TypeId excluded = table_.difference(table_.node(*negation).children[0], {atoms_});
    for (const TypeId member : members_) {
      if ((store_.facts(member).may & kGradedAtom) != 0) return std::nullopt;
      if (member != *negation) excluded = table_.difference(excluded, member);
    }
    const auto is_conjunction = [&](TypeId member) { return table_.kind(member) == And; };
    if (std::ranges::any_of(table_.members(excluded), is_conjunction)) return std::nullopt;
    return table_.complement(excluded);
  }

  // Members can add up to a whole atom only with the help of a negation.
  void add_covered_atoms() {
    const auto negates = [&](TypeId member) { return store_.has(member, type_parts::Negation); };
    if (std::ranges::none_of(members_, negates)) return;
    const TypeId all = as_written();
    for (TypeBits left = table_.atoms(all) & ~atoms_; left != 0; left &= left - 1) {
      if (const TypeBits atom = left & -left; is_subset(table_, {atom}, all)) atoms_ |= atom;
    }
  }

  // `(or b (and a (not b)))` is `(or b a)`.
  void rejoin_conjunctions() {
    for (const TypeId member : std::vector(members_)) {
      if (table_.kind(member) != And) continue;
      std::vector<TypeId> required = table_.node(member).children;
      if (std::erase_if(required, [&](TypeId part) { return table_.kind(part) == Not; }) == 0)
        continue;
      const TypeId wider = table_.make({And, std::move(required)});
      if (is_within(wider, as_written())) add(wider);
    }
  }

  TypeTable& table_;
  TypeStore& store_;
  const TypeEffort effort_;
  TypeBits atoms_ = types::Never;
  std::vector<TypeId> members_;
  std::unordered_set<TypeId> seen_;
};

}  // namespace

TypeId TypeTable::join(TypeId a, TypeId b) {
  if (a.is_atoms() && b.is_atoms()) return {a.raw | b.raw};
  if (a == b || (store_->facts(b).may & ~store_->facts(a).whole) == 0) return a;
  if ((store_->facts(a).may & ~store_->facts(b).whole) == 0) return b;
  if (b < a) std::swap(a, b);
  return remembered(*store_, store_->joins, pair_key(a, b), [&] {
    UnionBuilder builder(*this);
    builder.add(a);
    builder.add(b);
    return builder.finish();
  });
}

TypeId TypeTable::join(TypeList members) {
  if (members.empty()) return kNeverType;
  if (members.size() <= 2) return join(members.front(), members.back());
  UnionBuilder builder(*this);
  for (const TypeId member : members) builder.add(member);
  return builder.finish();
}

}  // namespace jird
