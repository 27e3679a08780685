#include "frontend/types/type_store.h"

#include <algorithm>
#include <limits>
#include <map>

namespace jird {
namespace {

size_t mix(size_t hash, size_t more) { return (hash ^ more) * 0x100000001b3U + (hash >> 29); }

size_t mix(size_t hash, TypeList types) {
  for (const TypeId type : types) hash = mix(hash, size_t{type.raw});
  return mix(hash, types.size());
}

// Sets `may` and `whole`, which start empty.
void find_atoms(const TypeStore& store, const TypeNode& node, TypeFacts& facts) {
  using enum TypeKind;
  const auto last = [&] { return store.facts(node.children.back()); };
  switch (node.kind) {
    case Or:
      for (const TypeId child : node.children) {
        facts.may |= store.facts(child).may;
        facts.whole |= store.facts(child).whole;
      }
      return;
    case Class:
      if (node.children.empty()) {
        facts.may = types::Record;
        return;
      }
      [[fallthrough]];
    case And:
      facts.may = ~TypeBits{0};
      facts.whole = node.kind == And ? types::Any : types::Never;
      for (const TypeId child : node.children) {
        facts.may &= store.facts(child).may;
        facts.whole &= store.facts(child).whole;
      }
      return;
    case Not:
      facts.may = types::Any & ~last().whole;
      facts.whole = types::Any & ~last().may;
      return;
    case Pair:
      facts.may = types::Pair;
      return;
    case ListOf:
      facts.may = types::List;
      facts.whole = types::Null;
      return;
    case Vector:
    case VectorOf:
      facts.may = types::Vector;
      return;
    case Box:
      facts.may = types::Box;
      return;
    case Values:
      facts.may = types::Values;
      for (const TypeId child : node.children) facts.may |= store.facts(child).may & kGradedAtom;
      return;
    case Record:
    case Variant:
      facts.may = types::Record;
      return;
    case Arrow:
    case Predicate:
      facts.may = types::Procedure;
      return;
    case Mu:
      facts.whole = last().whole;
      [[fallthrough]];
    case Exact:
    case Variable:
    case Forall:
    case Exists:
    case Qualified:
    case Where:
    case Cap:
      facts.may = last().may;
      return;
    case Linear:
    case Unused:
      facts.may = kGradedAtom;
      if (node.number == kOnlyGraded) return;
      facts.may |= last().may;
      facts.whole = last().whole;
      return;
    case Named:
      facts.may = node.number == kDataType ? types::Record : types::Any;
      if (node.number == kTableType) facts.may = types::HashTable;
      return;
    case Field:
      facts.may = types::Any | kAbsentAtom;
      return;
    default:
      facts.may = types::Any;
  }
}

uint8_t own_parts(TypeKind kind) {
  using enum TypeKind;
  switch (kind) {
    case Variable:
      return type_parts::Variable;
    case Unknown:
      return type_parts::Unknown;
    case And:
    case Not:
      return type_parts::Negation;
    case Pair:
    case ListOf:
      return type_parts::Pairs;
    case Vector:
    case VectorOf:
      return type_parts::Vectors;
    case Box:
      return type_parts::Boxes;
    default:
      return 0;
  }
}

TypeFacts find_facts(const TypeStore& store, const TypeNode& node) {
  TypeFacts facts{.may = 0, .whole = 0, .parts = own_parts(node.kind)};
  find_atoms(store, node, facts);
  if (node.kind == TypeKind::Bound) facts.loose = node.number + 1;
  // The children of these two describe them, and are no parts of them.
  if (node.kind == TypeKind::Class || node.kind == TypeKind::Variable) return facts;
  const uint32_t bound = binder_count(node);
  for (const TypeId child : node.children) {
    const TypeFacts part = store.facts(child);
    facts.parts |= part.parts;
    facts.loose = std::max(facts.loose, part.loose - std::min(part.loose, bound));
    facts.depth = std::max(facts.depth, part.depth + 1);
    facts.size = std::min(facts.size + part.size, std::numeric_limits<uint32_t>::max() / 2);
  }
  return facts;
}

}  // namespace

size_t TypeHash::operator()(const TypeGoal& goal) const {
  return mix(mix(0, goal.inside), goal.outside);
}

size_t TypeHash::operator()(const TypeNode& node) const {
  size_t hash = mix(static_cast<size_t>(node.kind) << 32 | node.number, node.children);
  if (!node.label.empty()) hash = mix(hash, std::hash<std::string>{}(node.label));
  return mix(hash, std::hash<const void*>{}(node.binding));
}

TypeFacts TypeStore::facts(TypeId type) const {
  if (!type.is_atoms()) return nodes[type.raw & ~TypeId::kNodeBit].second;
  const bool is_negative = (type.raw & types::Other) != 0 && type != kAnyType;
  return {type.raw, type.raw, is_negative ? uint8_t{type_parts::Negation} : uint8_t{0}};
}

uint32_t binder_count(const TypeNode& node) {
  using enum TypeKind;
  if (node.kind == Mu) return 1;
  const bool has_bounds = node.kind == Forall || node.kind == Exists || node.kind == Lambda;
  return has_bounds ? node.children.size() - 1 : 0;
}

TypeTable::TypeTable() : store_(std::make_unique<TypeStore>()) {}
TypeTable::~TypeTable() = default;

TypeKind TypeTable::kind(TypeId type) const {
  return type.is_atoms() ? TypeKind::Atoms : node(type).kind;
}

const TypeNode& TypeTable::node(TypeId type) const {
  return *store_->nodes[type.raw & ~TypeId::kNodeBit].first;
}

TypeBits TypeTable::atoms(TypeId type) const { return store_->facts(type).may & types::Any; }
TypeBits TypeTable::whole_atoms(TypeId type) const { return store_->facts(type).whole; }

TypeId TypeTable::intern(TypeNode node) {
  if (node.kind == TypeKind::Class) {
    if (const std::optional<TypeId> known = find_class(node.binding)) return *known;
  } else if (node.kind == TypeKind::Or) {
    std::ranges::sort(node.children);
  } else if (node.kind == TypeKind::And) {
    // The arms of an overload keep their order.
    const auto place = [&](TypeId member) {
      const bool is_arm = !member.is_atoms() && atoms(member) == types::Procedure;
      return is_arm ? std::numeric_limits<uint32_t>::max() : member.raw;
    };
    std::multimap<uint32_t, TypeId> members;
    for (const TypeId member : node.children) members.emplace(place(member), member);
    std::ranges::transform(members, node.children.begin(), [](auto entry) { return entry.second; });
  }
  const TypeId fresh{static_cast<uint32_t>(store_->nodes.size()) | TypeId::kNodeBit};
  const auto [entry, is_new] = store_->ids.try_emplace(std::move(node), fresh);
  if (is_new) {
    const TypeNode& kept = entry->first;
    store_->nodes.emplace_back(&kept, find_facts(*store_, kept));
    if (kept.kind == TypeKind::Class && kept.binding != nullptr) {
      store_->classes.emplace(kept.binding, fresh);
    }
  }
  return entry->second;
}

std::optional<TypeId> TypeTable::find_class(const ast::Variable* descriptor) const {
  const auto found = store_->classes.find(descriptor);
  return found == store_->classes.end() ? std::nullopt : std::optional(found->second);
}

std::vector<TypeId> TypeTable::members(TypeId type) const {
  return kind(type) == TypeKind::Or ? node(type).children : std::vector{type};
}

std::vector<TypeId> TypeTable::arms(TypeId type) const {
  return kind(type) == TypeKind::And ? node(type).children : std::vector{type};
}

}  // namespace jird
