// The lattice of static types. A join is the nearest common class, and never a union.
#pragma once

#include <string>

#include "frontend/static_facts.h"
#include "frontend/types/type_table.h"

namespace jird::statics {

// The static type of an expression. A likely one may satisfy a declared result, but justifies no
// rejection.
struct Estimate {
  StaticType type = {kNeverType};
  bool is_likely = false;

  bool operator==(const Estimate&) const = default;
};

constexpr Estimate kUnknown{{kAnyType}};
// For what the library or a later form may well declare. It fits everywhere.
constexpr Estimate kUndetermined{{kNeverType}, true};

class Lattice {
 public:
  explicit Lattice(TypeTable& table) : table_(table) {}

  // What a written type says of a value. Here `:list` is the class of all pairs and `()`.
  StaticType declared(StaticType written);
  // For the result of a primitive or a library procedure.
  Estimate of_builtin(TypeId result);

  Estimate join(Estimate a, Estimate b);
  // What is left of a variable in the branches of a test of it, and after a type predicate.
  Estimate if_true(Estimate estimate);
  Estimate if_false(Estimate estimate);
  Estimate if_instance(Estimate estimate, TypeId tested);
  Estimate if_no_instance(Estimate estimate, TypeId tested);

  bool is_subtype(StaticType a, StaticType b);
  // Whether it is certain, not nullable, and has none of the values that are `admitted`.
  bool excludes(Estimate estimate, StaticType admitted);
  [[nodiscard]] bool is_view(TypeId type) const;

  // As a program spells it, in `:fixnum` and `(Maybe Town)`.
  std::string spelling(StaticType type);
  // As the name of its descriptor, in `fixnum::t` and `(nullable atlas#Town::t)`.
  std::string descriptor(StaticType type);

 private:
  TypeId as_class(TypeId type);
  TypeId nearest_class(TypeId type);
  StaticType normalize(TypeId base, bool is_nullable);
  TypeId values_of(StaticType type);
  std::string system_name(TypeId type);

  TypeTable& table_;
};

}  // namespace jird::statics
