// The nodes of a type table, and what it remembers of them.
#pragma once

#include <algorithm>
#include <cstdint>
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
  // The contents of these.
  Pairs = 1U << 3,
  Vectors = 1U << 4,
  Boxes = 1U << 5,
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

// The `number` of a `Linear` or `Unused` that leaves out the plain values of its base.
constexpr uint32_t kOnlyGraded = 1;

// The `number` of a `Named` that is a data type, or a hash table with typed keys and values.
constexpr uint32_t kDataType = 1;
constexpr uint32_t kTableType = 2;

// Past the first two, a written type is an error. Past the others, an inferred one loses detail.
constexpr uint32_t kMaxWrittenDepth = 1000;
constexpr uint32_t kMaxWrittenSize = 100'000;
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
  std::unordered_map<uint64_t, TypeId> widened;
  std::unordered_map<TypeId, TypeId> unfolded;
  std::unordered_map<TypeId, TypeId> folded;
  std::vector<Knot> knots;

  uint32_t application_depth = 0;
  uint32_t applications = 0;  // inside the outermost one
  uint32_t nesting = 0;
  uint32_t steps = 0;  // since the outermost operation began
};

// One level of an operation. An outermost one gets a fresh allowance.
class TypeEffort {
 public:
  static constexpr uint32_t kMaxSteps = 1'000'000;

  explicit TypeEffort(TypeStore& store, size_t steps = 1) : store_(store) {
    if (store.nesting++ == 0) store.steps = 0;
    if (store.nesting > kMaxNesting) steps = kMaxSteps;
    store.steps = std::min<size_t>(store.steps + steps, kMaxSteps);
  }
  ~TypeEffort() { --store_.nesting; }
  TypeEffort(const TypeEffort&) = delete;
  TypeEffort& operator=(const TypeEffort&) = delete;

  [[nodiscard]] bool is_spent() const { return store_.steps == kMaxSteps; }

 private:
  static constexpr uint32_t kMaxNesting = 12'000;

  TypeStore& store_;
};

// An answer that an enclosing operation cut short is not kept.
template <typename Answer, typename Compute>
Answer remembered(TypeStore& store, std::unordered_map<uint64_t, Answer>& answers, uint64_t key,
                  Compute compute) {
  if (const auto known = answers.find(key); known != answers.end()) return known->second;
  const Answer answer = compute();
  if (store.nesting == 0 || store.steps < TypeEffort::kMaxSteps) answers.emplace(key, answer);
  return answer;
}

// How many variables a node binds in its children.
uint32_t binder_count(const TypeNode& node);
// One step of a `ListOf` or a `Mu`.
TypeId unfold(TypeTable& table, TypeId type);
inline bool is_recursive(TypeKind kind) { return kind == TypeKind::ListOf || kind == TypeKind::Mu; }
// Whether only `TypeMatch` can put a type of this kind below another.
inline bool needs_matching(TypeKind kind) {
  using enum TypeKind;
  return kind == Forall || kind == Exists || kind == Qualified || kind == Handler || kind == Named;
}

// These throw a `TypeFault`: the first past the limits, the second for a function on types.
TypeId check_written_size(TypeTable& table, TypeId type);
void check_complete(TypeTable& table, TypeId type);

}  // namespace jird
