#include "frontend/types/covering.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "frontend/types/arrows.h"
#include "frontend/types/classes.h"
#include "frontend/types/rows.h"

namespace jird {
namespace {

using enum TypeKind;
using Tuple = std::vector<TypeId>;

class Covering {
 public:
  Covering(TypeTable& table, const IsEmpty& is_empty)
      : table_(table), store_(table.store()), is_empty_(is_empty) {}

  bool covers(TypeKind family, const TypeGoal& literals) {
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
                                   [&](TypeId a, TypeId b) { return is_empty_({{a}, {b}}); });
        });
      default:
        return covers_tuples(literals, 1);
    }
  }

 private:
  bool covers_tuples(const TypeGoal& literals, size_t width) {
    const TypeEffort effort(store_, width * (literals.inside.size() + literals.outside.size()));
    if (effort.is_spent()) return false;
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
    return std::ranges::any_of(parts, [&](const TypeGoal& part) { return is_empty_(part); }) ||
           covers_inhabited(std::move(parts), covers);
  }

  // A tuple that the first cover misses does so first at some position; the rest must have it.
  bool covers_inhabited(std::vector<TypeGoal> parts, std::span<const Tuple> covers) {
    const TypeEffort effort(store_, 1 + parts.size());
    while (covers.size() > 1 && !effort.is_spent() && misses(parts, covers.front()))
      covers = covers.subspan(1);
    if (covers.empty() || effort.is_spent()) return false;
    for (size_t i = 0; i < parts.size(); ++i) {
      parts[i].outside.push_back(covers.front()[i]);
      if (!is_empty_(parts[i]) &&
          (covers.size() == 1 || !covers_inhabited(parts, covers.subspan(1))))
        return false;
      parts[i].outside.pop_back();
      parts[i].inside.push_back(covers.front()[i]);
    }
    return true;
  }

  bool misses(const std::vector<TypeGoal>& parts, const Tuple& cover) {
    for (size_t i = 0; i < parts.size(); ++i) {
      TypeGoal shared = parts[i];
      shared.inside.push_back(cover[i]);
      if (is_empty_(std::move(shared))) return true;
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
             is_empty_({element.inside, cover.children});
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
    const TypeEffort effort(store_,
                            labels.size() * (literals.inside.size() + literals.outside.size()));
    if (effort.is_spent()) return false;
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
      if (!is_empty_(std::move(parts[i]))) return false;
    }
    return true;
  }

  TypeTable& table_;
  TypeStore& store_;
  const IsEmpty& is_empty_;
};

}  // namespace

bool is_family_covered(TypeTable& table, TypeKind family, const TypeGoal& goal,
                       const IsEmpty& is_empty) {
  return Covering(table, is_empty).covers(family, goal);
}

}  // namespace jird
