#include "frontend/types/emptiness.h"

#include <algorithm>
#include <set>
#include <string>

#include "frontend/types/arrows.h"
#include "frontend/types/classes.h"
#include "frontend/types/rows.h"
#include "frontend/types/type_match.h"

namespace jird {
namespace {

using enum TypeKind;

// One alternative of a goal: the values of `atoms` that meet the literals and the open choices.
struct Clause {
  TypeBits atoms;
  TypeGoal literals = {};
  std::vector<TypeId> choices = {};  // an `Or` that holds the value, or an `And` that does not
};

using Tuple = std::vector<TypeId>;

void sort_unique(std::vector<TypeId>& types) {
  std::ranges::sort(types);
  types.erase(std::ranges::unique(types).begin(), types.end());
}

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
    const TypeEffort effort(store_);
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
    const TypeEffort effort(store_);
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
    return std::ranges::any_of(
        others, [&](TypeId other) { return TypeMatch(table_).subtype(type, other); });
  }

  bool has_no_value(const Clause& clause) {
    TypeKind family = Atoms;
    TypeGoal literals;
    for (const TypeId type : clause.literals.inside) {
      const TypeKind own = family_of(table_.kind(type));
      if (own == Atoms) continue;
      if (family != Atoms && family != own) return true;
      family = own;
      literals.inside.push_back(type);
    }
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
    switch (family) {
      case Pair:
        return covers_tuples(literals, 2);
      case Values:
        return covers_tuples(literals, table_.node(literals.inside[0]).children.size());
      case Vector:
        return covers_vectors(literals);
      case Class:
        return has_no_instance(table_, literals);
      case Record:
      case Variant:
        return covers_rows(family, literals);
      case Arrow:
        return std::ranges::any_of(literals.outside, [&](TypeId arrow) {
          return is_overload_below(table_, literals.inside, arrow,
                                   [&](TypeId a, TypeId b) { return is_empty({{a}, {b}}); });
        });
      default:
        return covers_tuples(literals, 1);
    }
  }

  bool covers_tuples(const TypeGoal& literals, size_t width) {
    const auto parts_of = [&](TypeId type) {
      const TypeNode& node = table_.node(type);
      return node.kind == VectorOf ? Tuple(width, node.children[0]) : node.children;
    };
    std::vector<TypeGoal> parts(width);
    for (const TypeId type : literals.inside) {
      const Tuple tuple = parts_of(type);
      if (tuple.size() != width) return true;
      for (size_t i = 0; i < width; ++i) parts[i].inside.push_back(tuple[i]);
    }
    if (literals.inside.empty()) parts.assign(width, {{kAnyType}});
    std::vector<Tuple> covers;
    for (const TypeId type : literals.outside) {
      if (Tuple tuple = parts_of(type); tuple.size() == width) covers.push_back(std::move(tuple));
    }
    return covers_product(std::move(parts), covers);
  }

  bool covers_product(std::vector<TypeGoal> parts, std::span<const Tuple> covers) {
    return std::ranges::any_of(parts, [&](const TypeGoal& part) { return is_empty(part); }) ||
           covers_inhabited(std::move(parts), covers);
  }

  // A tuple that the first cover misses does so first at some position; the rest must have it.
  bool covers_inhabited(std::vector<TypeGoal> parts, std::span<const Tuple> covers) {
    const TypeEffort effort(store_);
    while (covers.size() > 1 && misses(parts, covers.front())) covers = covers.subspan(1);
    if (covers.empty() || effort.is_spent()) return false;
    for (size_t i = 0; i < parts.size(); ++i) {
      parts[i].outside.push_back(covers.front()[i]);
      if (!is_empty(parts[i]) && !covers_inhabited(parts, covers.subspan(1))) return false;
      parts[i].outside.pop_back();
      parts[i].inside.push_back(covers.front()[i]);
    }
    return true;
  }

  bool misses(const std::vector<TypeGoal>& parts, const Tuple& cover) {
    for (size_t i = 0; i < parts.size(); ++i) {
      TypeGoal shared = parts[i];
      shared.inside.push_back(cover[i]);
      if (is_empty(std::move(shared))) return true;
    }
    return false;
  }

  bool covers_vectors(const TypeGoal& literals) {
    TypeGoal element{{kAnyType}};
    for (const TypeId type : literals.inside) {
      const TypeNode& node = table_.node(type);
      if (node.kind == Vector) return covers_tuples(literals, node.children.size());
      element.inside.push_back(node.children[0]);
    }
    // A long enough vector has room to escape every cover that lacks one of its elements.
    return std::ranges::any_of(literals.outside, [&](TypeId type) {
      const TypeNode& cover = table_.node(type);
      return (cover.kind == VectorOf || cover.children.empty()) &&
             is_empty({element.inside, cover.children});
    });
  }

  // A record is a tuple with a place for each label, and a variant has one of those places.
  bool covers_rows(TypeKind kind, const TypeGoal& literals) {
    // The empty label stands for all that no row names.
    std::set<std::string> labels{""};
    for (const std::vector<TypeId>* side : {&literals.inside, &literals.outside}) {
      for (const TypeId type : *side) {
        for (const auto& [label, _] : row_of(table_, type).fields) labels.insert(label);
      }
    }
    const auto places_of = [&](TypeId type) {
      const Row row = row_of(table_, type);
      const TypeBits absent = kind == Record ? kAbsentAtom : types::Never;
      const TypeId other =
          row.tail.is_atoms() ? TypeId{row.tail.raw | absent} : table_.intern({Field, {row.tail}});
      Tuple places;
      for (const std::string& label : labels) places.push_back(row.field(label).value_or(other));
      return places;
    };
    std::vector<TypeGoal> parts(labels.size());
    for (const TypeId type : literals.inside) {
      const Tuple places = places_of(type);
      for (size_t i = 0; i < parts.size(); ++i) parts[i].inside.push_back(places[i]);
    }
    std::vector<Tuple> covers(literals.outside.size());
    std::ranges::transform(literals.outside, covers.begin(), places_of);
    if (kind == Record) return covers_product(std::move(parts), covers);
    for (size_t i = 0; i < parts.size(); ++i) {
      parts[i].inside.push_back(kAnyType);
      for (const Tuple& cover : covers) parts[i].outside.push_back(cover[i]);
      if (!is_empty(std::move(parts[i]))) return false;
    }
    return true;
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
