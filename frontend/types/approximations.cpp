// Supertypes that say less: after a store, or without variables.
#include <algorithm>
#include <utility>

#include "frontend/types/type_store.h"

namespace jird {
namespace {

using enum TypeKind;

// Rebuilds a type from above, and what it negates from below. `Rule` says what must go.
template <typename Rule>
class Approximator {
 public:
  Approximator(TypeTable& table, Rule rule) : table_(table), rule_(std::move(rule)) {}

  TypeId visit(TypeId type, bool from_above) {
    if (!table_.store().has(type, rule_.parts)) return type;
    const uint64_t key = pair_key(type, {from_above});
    if (const auto known = done_.find(key); known != done_.end()) return known->second;
    const TypeId result = rebuild(type, from_above);
    return done_[key] = result;
  }

 private:
  TypeId rebuild(TypeId type, bool from_above) {
    if (const std::optional<TypeId> replaced = rule_(type, from_above)) return *replaced;
    TypeNode node = table_.node(type);
    const TypeId atoms = TypeId::of(from_above ? table_.atoms(type) : table_.whole_atoms(type));
    switch (node.kind) {
      case Variable:
        return from_above ? visit(node.children[0], true) : kNeverType;
      case Not:
        return table_.complement(visit(node.children[0], !from_above));
      case Arrow:
        for (size_t i = 0; i < node.children.size(); ++i) {
          const bool is_parameter = i + 2 < node.children.size();
          if (is_parameter && !rule_.changes_parameters) continue;
          node.children[i] = visit(node.children[i], from_above != is_parameter);
        }
        return table_.make(std::move(node));
      case Record:
      case Variant:
        if (!from_above && !node.children.back().is_atoms()) return atoms;
        break;
      case Mu:
        // Unfolding ends where the rule cuts the recursion off.
        if (!unfolding_.insert(type).second) return atoms;
        return visit(unfold(table_, type), from_above);
      case Unknown:
      case Predicate:
      case Handler:
      case Effects:
      case Forall:
      case Exists:
      case Lambda:
      case Apply:
      case Named:
      case Qualified:
        return atoms;
      default:
        break;
    }
    for (TypeId& child : node.children) child = visit(child, from_above);
    return table_.make(std::move(node));
  }

  TypeTable& table_;
  Rule rule_;
  std::unordered_map<uint64_t, TypeId> done_;
  std::unordered_set<TypeId> unfolding_;
};

struct Erasure {
  uint8_t parts = type_parts::Variable | type_parts::Unknown;
  bool changes_parameters = true;

  std::optional<TypeId> operator()(TypeId, bool) const { return std::nullopt; }
};

struct Forgetting {
  TypeTable& table;
  TypeBits stored;
  bool vectors_shrink;
  uint8_t parts;
  // They say what a call demands, and that does not change.
  bool changes_parameters = false;

  std::optional<TypeId> operator()(TypeId type, bool from_above) const {
    const TypeNode& node = table.node(type);
    if (node.kind == Predicate) return type;
    if (node.kind < Pair || node.kind > Box) return std::nullopt;
    const bool shrinks = vectors_shrink && table.atoms(type) == types::Vector;
    if ((table.atoms(type) & stored & ~types::Null) == 0 && !shrinks) return std::nullopt;
    if (node.kind == Vector && !shrinks) {
      const TypeId outline = table.vector(std::vector(node.children.size(), kAnyType));
      return from_above || outline == type ? outline : kNeverType;
    }
    return TypeId::of(from_above ? table.atoms(type) : table.whole_atoms(type));
  }
};

}  // namespace

TypeId TypeTable::forget_contents(TypeId type, TypeBits stored, bool vectors_shrink) {
  const uint8_t parts =
      ((stored & types::Pair) != 0 ? type_parts::Pairs : 0) |
      ((stored & types::Vector) != 0 || vectors_shrink ? type_parts::Vectors : 0) |
      ((stored & types::Box) != 0 ? type_parts::Boxes : 0);
  if (!store_->has(type, parts)) return type;
  const TypeId settings{stored << 1 | (vectors_shrink ? 1 : 0)};
  return remembered(*store_, store_->forgotten, pair_key(type, settings), [&] {
    return Approximator(*this, Forgetting{*this, stored, vectors_shrink, parts}).visit(type, true);
  });
}

TypeId TypeTable::erase(TypeId type) { return Approximator(*this, Erasure{}).visit(type, true); }

}  // namespace jird
