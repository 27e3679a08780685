#include "frontend/types/emptiness.h"

#include <algorithm>
#include <utility>

#include "frontend/types/covering.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using enum TypeKind;

// One alternative of a goal: the values of `atoms` that meet the literals and the open choices.
struct Clause {
  TypeBits atoms;
  TypeGoal literals = {};
  std::vector<TypeId> choices = {};  // an `Or` that holds the value, or an `And` that does not
};

bool has(const std::vector<TypeId>& types, TypeId type) {
  return std::ranges::find(types, type) != types.end();
}

// Literals of different families share no value. `Atoms` stands for one whose values are unknown.
TypeKind family_of(TypeKind kind) {
  switch (kind) {
    case VectorOf:
      return Vector;
    case Exact:
      return Class;
    case Predicate:
      return Arrow;
    case Pair:
    case Vector:
    case Box:
    case Values:
    case Class:
    case Record:
    case Variant:
    case Arrow:
    case Linear:
    case Unused:
      return kind;
    default:
      return Atoms;
  }
}

class Solver {
 public:
  explicit Solver(TypeTable& table) : table_(table), store_(table.store()) {}

  bool decide(TypeGoal goal) {
    const bool empty = is_empty(std::move(goal));
    for (const TypeGoal* proved : assumptions_) store_.emptiness.emplace(*proved, true);
    return empty;
  }

 private:
  // Values are finite, so a goal that depends only on itself is empty.
  bool is_empty(TypeGoal goal) {
    const TypeEffort effort(store_, goal.inside.size() + goal.outside.size());
    TypeBits atoms = ~TypeBits{0};
    for (const TypeId type : goal.inside) atoms &= store_.facts(type).may;
    for (const TypeId type : goal.outside) atoms &= ~store_.facts(type).whole;
    if (atoms == types::Never) return true;
    for (std::vector<TypeId>* side : {&goal.inside, &goal.outside}) {
      std::erase_if(*side, [&](TypeId type) {
        return type.is_atoms() || (store_.facts(type).may & atoms) == 0;
      });
      sort_unique(*side);
    }
    if (goal.inside.empty() && goal.outside.empty()) return false;
    goal.inside.push_back({atoms});
    if (const auto known = store_.emptiness.find(goal); known != store_.emptiness.end()) {
      return known->second;
    }
    if (effort.is_spent()) return false;
    const auto [entry, is_new] = assumed_.insert(goal);
    if (!is_new) return true;
    const size_t earlier = assumptions_.size();
    assumptions_.push_back(&*entry);
    if (is_empty(goal, atoms)) return true;
    for (; assumptions_.size() > earlier; assumptions_.pop_back()) {
      assumed_.erase(assumed_.find(*assumptions_.back()));
    }
    if (!effort.is_spent()) store_.emptiness.emplace(std::move(goal), false);
    return false;
  }

  bool is_empty(const TypeGoal& goal, TypeBits atoms) {
    Clause clause{atoms};
    for (const TypeId type : goal.inside) {
      if (std::ranges::binary_search(goal.outside, type) || !add(clause, type, true, goal)) {
        return true;
      }
    }
    for (const TypeId type : goal.outside) {
      if (!add(clause, type, false, goal)) return true;
    }
    return is_empty(std::move(clause), goal);
  }

  bool is_empty(Clause clause, const TypeGoal& goal) {
    const TypeEffort effort(store_, 1 + clause.literals.outside.size() + clause.choices.size());
    if (effort.is_spent()) return false;
    if (clause.choices.empty()) return has_no_value(clause);
    const TypeNode& choice = table_.node(clause.choices.back());
    clause.choices.pop_back();
    return std::ranges::all_of(choice.children, [&](TypeId member) {
      Clause branch = clause;
      return !add(branch, member, choice.kind == Or, goal) || is_empty(std::move(branch), goal);
    });
  }

  // The same set in simpler terms, or else the type itself.
  TypeId definition(TypeId type) {
    const TypeNode& node = table_.node(type);
    if (is_recursive(node.kind)) return unfold(table_, type);
    if ((node.kind == Where || node.kind == Cap) && node.children[0] != kAnyType) {
      const TypeId tag = table_.intern({node.kind, {kAnyType}, node.label, node.binding});
      return table_.intern({And, {node.children[0], tag}});
    }
    if ((node.kind == Linear || node.kind == Unused) && node.number != kOnlyGraded) {
      const TypeId graded = table_.intern({node.kind, node.children, {}, nullptr, kOnlyGraded});
      return table_.intern({Or, {node.children[0], graded}});
    }
    return type;
  }

  // False if that plainly leaves the clause empty.
  bool add(Clause& clause, TypeId type, bool is_inside, const TypeGoal& goal) {
    const TypeFacts facts = store_.facts(type);
    clause.atoms &= is_inside ? facts.may : ~facts.whole;
    if (clause.atoms == types::Never) return false;
    if (type.is_atoms() || (clause.atoms & facts.may) == 0) return true;
    const TypeEffort effort(store_);
    if (effort.is_spent()) return true;
    if (const TypeId defined = definition(type); defined != type) {
      return add(clause, defined, is_inside, goal);
    }
    const TypeNode& node = table_.node(type);
    if (node.kind == Not) return add(clause, node.children[0], !is_inside, goal);
    if (node.kind == (is_inside ? And : Or)) {
      return std::ranges::all_of(node.children,
                                 [&](TypeId part) { return add(clause, part, is_inside, goal); });
    }
    if (node.kind == And || node.kind == Or) {
      clause.choices.push_back(type);
      return true;
    }
    return add_literal(clause, type, is_inside, goal);
  }

  bool add_literal(Clause& clause, TypeId type, bool is_inside, const TypeGoal& goal) {
    if (has(is_inside ? clause.literals.outside : clause.literals.inside, type)) return false;
    (is_inside ? clause.literals.inside : clause.literals.outside).push_back(type);
    const TypeNode& node = table_.node(type);
    if (is_inside) {
      if (node.kind == Variable) return add(clause, node.children[0], true, goal);
      return !needs_matching(node.kind) || !matches_any(type, goal.outside);
    }
    if (node.kind == Forall) {
      return add(clause, table_.open(type, table_.variables_for(type)), false, goal);
    }
    return node.kind != Qualified || add(clause, node.children.back(), false, goal);
  }

  bool matches_any(TypeId type, TypeList others) {
    return std::ranges::any_of(others,
                               [&](TypeId other) { return is_matched(table_, type, other); });
  }

  bool has_no_value(const Clause& clause) {
    TypeKind family = Atoms;
    TypeGoal literals;
    const ast::Variable* data = nullptr;
    for (const TypeId type : clause.literals.inside) {
      if (const TypeNode& node = table_.node(type);
          node.kind == Named && node.number == kDataType) {
        if (data != nullptr && data != node.binding) return true;
        data = node.binding;
      }
      const TypeKind own = family_of(table_.kind(type));
      if (own == Atoms) continue;
      if (family != Atoms && family != own) return true;
      family = own;
      literals.inside.push_back(type);
    }
    if (data != nullptr && (family == Record || family == Variant)) return true;
    if (family != Atoms) return is_covered(family, literals, clause);
    // Only these atoms can be covered by finitely many types.
    if ((clause.atoms & ~(types::Pair | types::Vector | types::Box)) != 0) return false;
    return ((clause.atoms & types::Pair) == 0 || is_covered(Pair, {}, clause)) &&
           ((clause.atoms & types::Vector) == 0 || is_covered(Vector, {}, clause)) &&
           ((clause.atoms & types::Box) == 0 || is_covered(Box, {}, clause));
  }

  bool is_covered(TypeKind family, TypeGoal literals, const Clause& clause) {
    for (const TypeId type : clause.literals.outside) {
      if (family_of(table_.kind(type)) == family) literals.outside.push_back(type);
    }
    return is_family_covered(table_, family, literals,
                             [&](TypeGoal part) { return is_empty(std::move(part)); });
  }

  TypeTable& table_;
  TypeStore& store_;
  // Goals in progress, and those that are empty if these are.
  std::unordered_set<TypeGoal, TypeHash> assumed_;
  std::vector<const TypeGoal*> assumptions_;
};

}  // namespace

bool is_empty(TypeTable& table, TypeGoal goal) {
  const TypeEffort effort(table.store());
  return Solver(table).decide(std::move(goal));
}

}  // namespace jird
