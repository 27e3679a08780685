// The nodes of a type table, and what it remembers of them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "frontend/types/type_table.h"

namespace jird {

// Two atoms beyond `any`: the values of graded types, and a field that a record lacks.
constexpr TypeBits kGradedAtom = types::Any + 1;
constexpr TypeBits kAbsentAtom = kGradedAtom << 1;

// What occurs anywhere in a type.
namespace type_parts {
enum : uint8_t {
  Variable = 1U << 0,
  Unknown = 1U << 1,
  Negation = 1U << 2,  // whatever prints with `and` or `not`
  Contents = 1U << 3,  // of a pair, vector or box
};
}  // namespace type_parts

struct TypeFacts {
  TypeBits may;
  TypeBits whole;
  uint8_t parts = 0;
  uint32_t loose = 0;  // how many variables of enclosing binders it reaches
  uint32_t depth = 0;
  uint32_t size = 1;  // as a tree; it saturates
};

constexpr uint32_t kMaxTypeDepth = 2000;
constexpr uint32_t kMaxTypeSize = 1'000'000;

inline uint64_t pair_key(TypeId a, TypeId b) { return uint64_t{a.raw} << 32 | b.raw; }

// The values in all of `inside` and none of `outside`.
struct TypeGoal {
  std::vector<TypeId> inside = {};
  std::vector<TypeId> outside = {};

  bool operator==(const TypeGoal&) const = default;
};

struct TypeHash {
  size_t operator()(const TypeGoal& goal) const;
  size_t operator()(const TypeNode& node) const;
};

struct TypeStore {
  // A recursive meet or difference that is being computed, and the variable that stands for it.
  struct Knot {
    uint64_t key;
    bool is_meet;
    TypeId variable;
  };

  [[nodiscard]] TypeFacts facts(TypeId type) const;
  [[nodiscard]] bool has(TypeId type, uint8_t parts) const {
    return (facts(type).parts & parts) != 0;
  }

  std::unordered_map<TypeNode, TypeId, TypeHash> ids;
  std::vector<std::pair<const TypeNode*, TypeFacts>> nodes;
  std::unordered_map<const ast::Variable*, TypeId> classes;
  std::unordered_map<TypeId, std::unordered_set<TypeId>> ancestors;
  uint32_t variable_count = 0;

  std::unordered_map<TypeGoal, bool, TypeHash> emptiness;
  std::unordered_map<uint64_t, bool> subtypes;
  std::unordered_map<uint64_t, bool> overlaps;
  std::unordered_map<uint64_t, TypeId> joins;
  std::unordered_map<uint64_t, TypeId> meets;
  std::unordered_map<uint64_t, TypeId> differences;
  std::unordered_map<uint64_t, TypeId> forgotten;
  std::unordered_map<TypeId, TypeId> unfolded;
  std::unordered_map<TypeId, TypeId> folded;
  std::vector<Knot> knots;

  uint32_t nesting = 0;
  uint32_t steps = 0;  // since the outermost operation began
};

// One level of an operation. An outermost one gets a fresh allowance.
class TypeEffort {
 public:
  explicit TypeEffort(TypeStore& store) : store_(store) {
    if (store.nesting++ == 0) store.steps = 0;
    store.steps = store.nesting > kMaxNesting ? kMaxSteps : std::min(store.steps + 1, kMaxSteps);
  }
  ~TypeEffort() { --store_.nesting; }
  TypeEffort(const TypeEffort&) = delete;
  TypeEffort& operator=(const TypeEffort&) = delete;

  [[nodiscard]] bool is_spent() const { return store_.steps == kMaxSteps; }

 private:
  static constexpr uint32_t kMaxNesting = 12'000;
  static constexpr uint32_t kMaxSteps = 200'000;

  TypeStore& store_;
};

// How many variables a node binds in its children.
uint32_t binder_count(const TypeNode& node);
// One step of a `ListOf` or a `Mu`.
TypeId unfold(TypeTable& table, TypeId type);
inline bool is_recursive(TypeKind kind) { return kind == TypeKind::ListOf || kind == TypeKind::Mu; }
// Whether the class `type` is `other`, or a subclass.
bool extends(TypeTable& table, TypeId type, TypeId other);
// Whether `test` holds of a free variable of the type.
bool any_variable(TypeTable& table, TypeId type, const std::function<bool(TypeId)>& test);

}  // namespace jird
