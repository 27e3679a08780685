// The structure of a type that is more than a union of atoms.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "frontend/types/type_id.h"

namespace jird {

namespace ast {
struct Variable;
}

// Each comment lists the children. A *tail* is `never` if the row is closed, `any` for `& _`, or
// else a variable.
enum class TypeKind : uint8_t {
  Atoms,    // no node has this kind
  Unknown,  // `?`
  Or,       // the members, of which only the first may be a union of atoms
  And,      // likewise
  Not,      // the excluded type

  Pair,      // car, cdr
  ListOf,    // element
  Vector,    // elements
  VectorOf,  // element
  Box,       // content
  Values,    // the values, never exactly one

  Class,  // superclasses; `binding` is its descriptor and `number` its `ClassTraits`
  Exact,  // the class, whose subclasses are left out

  Record,   // fields by label, tail
  Variant,  // likewise
  Field,    // its type; has a label

  Arrow,      // parameters, result, effects; required parameters are plain types
  Optional,   // its type
  Key,        // its type; has a label
  Rest,       // the type of each argument
  Predicate,  // the type that it tests for
  Handler,    // effect, body, result, effects
  Effects,    // each a `Named`, tail; `never` stands for no effects

  Variable,  // its upper bound; `number` tells it from others
  Bound,     // `number` counts the variables bound between it and its own binder
  Mu,        // body; binds one variable
  Forall,    // the upper bound of each variable, body; the bounds are under the binder too
  Exists,    // likewise
  Lambda,    // likewise
  Apply,     // a variable or a `Named`, arguments

  Named,      // arguments; a data type, effect or type class, with a label and perhaps a binding
  Qualified,  // constraints, type
  Lacks,      // a row variable; has a label
  Where,      // base; the label and binding are the predicate's
  Cap,        // base; the label and binding are the capability's
  Linear,     // base
  Unused,     // base
};

namespace class_traits {
enum : uint32_t {
  // A struct or an R7RS record type: of any two that a class extends, one extends the other.
  Struct = 1U << 0,
  Final = 1U << 1,
  View = 1U << 2 | Struct | Final,  // the views of an interface
  System = 1U << 3,                 // the label is its name, without the colon
};
}  // namespace class_traits
using ClassTraits = uint32_t;

struct TypeNode {
  TypeKind kind;
  std::vector<TypeId> children = {};
  std::string label = {};  // a keyword's has no colon
  ast::Variable* binding = nullptr;
  uint32_t number = 0;

  bool operator==(const TypeNode&) const = default;
};

}  // namespace jird
