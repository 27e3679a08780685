// The types of one compilation, and their relations. `Datums::types` gives the table.
//
// A type is a set of values. Constructors return normal forms, so an empty type is `kNeverType`.
// Work on any input is bounded: past the bound, a relation answers with doubt. The rest of this
// folder that others use:
//
//   type_match   binding type variables        type_parser   from syntax to a type
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/types/type_node.h"

namespace jird {

using TypeList = std::span<const TypeId>;

// An arrow, taken apart.
struct ArrowType {
  std::vector<TypeId> required = {};
  std::vector<TypeId> optional = {};
  std::vector<std::pair<std::string, TypeId>> keys = {};
  std::optional<TypeId> rest = {};  // of each further argument
  TypeId result = kAnyType;
  TypeId effects = kNeverType;

  // Keywords aside.
  [[nodiscard]] bool takes(size_t count) const {
    return count >= required.size() && (rest || count <= required.size() + optional.size());
  }
  // Of a position that it has.
  [[nodiscard]] TypeId parameter(size_t index) const;
};

// Thrown for a type that makes no sense, as when a function on types gets too few arguments.
struct TypeFault {
  std::string message;
};

struct TypeStore;

class TypeTable {
 public:
  TypeTable();
  ~TypeTable();

  // Containers. Contents that nest thousands deep are replaced by their atoms.
  TypeId pair(TypeId car, TypeId cdr);
  TypeId list(TypeList elements, TypeId tail = TypeId::of(types::Null));
  TypeId list_of(TypeId element);
  TypeId vector(TypeList elements);
  TypeId vector_of(TypeId element);
  TypeId box(TypeId content);
  TypeId values(TypeList values);

  TypeId arrow(const ArrowType& arrow);
  TypeId predicate(TypeId tested);

  // The instances of a class, struct, record type or interface, which `descriptor` identifies: a
  // later call with the same one gives the first answer. `supers` has at least the direct ones.
  TypeId declare_class(ast::Variable* descriptor, std::string name, ClassTraits traits,
                       TypeList supers = {});
  [[nodiscard]] std::optional<TypeId> find_class(const ast::Variable* descriptor) const;
  // The instances of a class that are of no subclass.
  TypeId exactly(TypeId class_type);
  // What the predicate of a system class accepts. The name has no colon.
  std::optional<TypeId> system_class(std::string_view name);

  TypeId join(TypeId a, TypeId b);
  TypeId join(TypeList members);
  TypeId refine(TypeId a, TypeId b);  // the values in both
  TypeId difference(TypeId a, TypeId b);
  TypeId complement(TypeId type) { return difference(kAnyType, type); }
  TypeId maybe(TypeId type) { return join(TypeId::of(types::False), type); }

  // In doubt, false. Variables are rigid here; `TypeMatch` binds them.
  bool is_subtype(TypeId a, TypeId b);
  // In doubt, true.
  bool overlaps(TypeId a, TypeId b);

  // The atoms that its values may belong to, and those that it holds entirely.
  [[nodiscard]] TypeBits atoms(TypeId type) const;
  [[nodiscard]] TypeBits whole_atoms(TypeId type) const;

  // Projections. Each looks only at the values that have such a part, and gives `never` if there
  // are none.
  TypeId car(TypeId type);
  TypeId cdr(TypeId type);
  TypeId list_element(TypeId type);  // every car along the cdrs
  TypeId vector_element(TypeId type, std::optional<size_t> index = {});
  TypeId box_content(TypeId type);
  // Here, and for the count, what is no `values` object is one value.
  TypeId nth_value(TypeId type, size_t index);
  // These three give a number only if all the values agree on it.
  std::optional<size_t> value_count(TypeId type);
  std::optional<size_t> vector_length(TypeId type);
  std::optional<size_t> list_length(TypeId type);  // nothing unless all are proper lists
  // The nearest class that all its values are instances of, as a `Class` or an `Exact`.
  std::optional<TypeId> class_of(TypeId type);
  // The members of an `or`, or else the type alone.
  [[nodiscard]] std::vector<TypeId> members(TypeId type) const;
  // The arrows of an overload, in the order written, or else the type alone. Each may be a
  // `forall`, which `TypeMatch::instantiate` opens.
  [[nodiscard]] std::vector<TypeId> arms(TypeId type) const;
  // Of an arrow, or of a predicate as `(-> any boolean)`.
  [[nodiscard]] std::optional<ArrowType> as_arrow(TypeId type) const;

  // Approximations, each a supertype.
  // What still holds after stores into any containers of the atoms `stored`.
  TypeId forget_contents(TypeId type, TypeBits stored = types::Pair | types::Vector | types::Box,
                         bool vectors_shrink = false);
  // Like `join`, but any chain of widenings is short.
  TypeId widen(TypeId old, TypeId added);
  // The type itself if it is small.
  TypeId bounded(TypeId type);
  // Without `?` and free variables: each stands for whatever makes the type largest.
  TypeId erase(TypeId type);

  // Variables and binders.
  TypeId unknown();
  TypeId new_variable(std::string name, TypeId bound = kAnyType);
  // A `Forall`, `Exists`, `Lambda` or `Mu` over variables that are free in `body`.
  TypeId bind(TypeKind binder, TypeList variables, TypeId body);
  // The body of a binder, with `arguments` for its variables.
  TypeId open(TypeId binder, TypeList arguments);
  // New variables for those of a binder, with their bounds.
  std::vector<TypeId> variables_for(TypeId binder);
  TypeId substitute(TypeId type, TypeList variables, TypeList replacements);

  // Structure. A reference to a node stays good.
  [[nodiscard]] TypeKind kind(TypeId type) const;
  [[nodiscard]] const TypeNode& node(TypeId type) const;  // not of a union of atoms
  // The inverse of `node`, also for a node of another table whose children were carried over.
  TypeId intern(TypeNode node);
  // The normal form of a node of any kind but the binders.
  TypeId make(TypeNode node);

  std::string print(TypeId type);

  // For this folder only.
  TypeStore& store() { return *store_; }

 private:
  std::unique_ptr<TypeStore> store_;
};

}  // namespace jird
