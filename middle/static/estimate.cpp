#include "middle/static/estimate.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "frontend/module.h"
#include "runtime/classes/system_types.h"

namespace jird::statics {
namespace {

constexpr TypeId kFalse = TypeId::of(types::False);
constexpr TypeId kList = TypeId::of(types::List);
// The atoms that stand for many classes.
constexpr TypeBits kVague = types::Record | types::Error | types::Values | types::Other;

}  // namespace

TypeId Lattice::as_class(TypeId type) {
  if (table_.kind(type) == TypeKind::Exact) return table_.node(type).children[0];
  return table_.kind(type) == TypeKind::ListOf ? kList : type;
}

TypeId Lattice::nearest_class(TypeId type) {
  if (!type.is_atoms()) {
    if (const std::optional<TypeId> common = table_.class_of(type)) return as_class(*common);
  } else if (type == kList ||
             std::ranges::count(system_classes(), type.raw, &SystemClass::members) > 0) {
    return type;
  }
  TypeId nearest = kAnyType;
  for (const SystemClass& row : system_classes()) {
    if (row.name == "immediate" || row.name == "atom") continue;
    const TypeId candidate = as_class(table_.system_class(row.name).value_or(kAnyType));
    if (table_.is_subtype(type, candidate) && table_.is_subtype(candidate, nearest)) {
      nearest = candidate;
    }
  }
  return nearest;
}

StaticType Lattice::normalize(TypeId base, bool is_nullable) {
  if (!is_nullable || (table_.whole_atoms(base) & types::False) != 0) return {base};
  return base == kNeverType ? StaticType{kFalse} : StaticType{base, true};
}

TypeId Lattice::values_of(StaticType type) {
  return type.is_nullable ? table_.maybe(type.base) : type.base;
}

StaticType Lattice::declared(StaticType written) {
  return normalize(as_class(written.base), written.is_nullable);
}

// A builtin whose results fill no class, as those of `floor` do not, may be declared with a
// narrower one in Gerbil. And one that may give #f is not declared nullable there.
Estimate Lattice::of_builtin(TypeId result) {
  const TypeBits atoms = table_.atoms(result);
  if (atoms == types::Any) return kUnknown;
  if ((atoms & types::False) != 0 && (atoms & ~types::Boolean) != 0) return kUnknown;
  if ((atoms & kVague) != 0) return kUndetermined;
  const TypeId type = TypeId::of(atoms);
  return nearest_class(type) == type ? Estimate{{type}} : kUndetermined;
}

Estimate Lattice::join(Estimate a, Estimate b) {
  const bool is_likely = a.is_likely || b.is_likely;
  if (a.type == b.type) return {a.type, is_likely};
  bool is_nullable = false;
  for (StaticType* side : {&a.type, &b.type}) {
    is_nullable |= side->is_nullable || side->base == kFalse;
    if (side->base == kFalse) side->base = kNeverType;
  }
  const TypeId both = table_.join(a.type.base, b.type.base);
  const bool is_class = both == a.type.base || both == b.type.base;
  return {normalize(is_class ? both : nearest_class(both), is_nullable), is_likely};
}

Estimate Lattice::if_true(Estimate estimate) {
  const TypeId base = estimate.type.base;
  return {{base == kFalse ? kNeverType : base}, estimate.is_likely};
}

Estimate Lattice::if_false(Estimate estimate) {
  if (estimate.type.is_nullable) return {{kFalse}, estimate.is_likely};
  if ((table_.atoms(estimate.type.base) & types::False) != 0) return estimate;
  return {{kNeverType}, estimate.is_likely};
}

Estimate Lattice::if_instance(Estimate estimate, TypeId tested) {
  const StaticType instance{as_class(tested)};
  return is_subtype(estimate.type, instance) ? estimate : Estimate{instance};
}

// A failed test narrows nothing. But one that cannot fail guards dead code, as in a macro that
// looks at the type of a literal operand, and that code is not to be rejected.
Estimate Lattice::if_no_instance(Estimate estimate, TypeId tested) {
  // The class of lists holds the improper ones too.
  const bool always_passes = tested != kList && is_subtype(estimate.type, {tested});
  return always_passes ? Estimate{{kNeverType}, estimate.is_likely} : estimate;
}

bool Lattice::is_subtype(StaticType a, StaticType b) {
  return table_.is_subtype(values_of(a), values_of(b));
}

bool Lattice::excludes(Estimate estimate, StaticType admitted) {
  if (estimate.is_likely || estimate.type.is_nullable || estimate.type.base == kNeverType) {
    return false;
  }
  return !table_.overlaps(estimate.type.base, values_of(declared(admitted)));
}

bool Lattice::is_view(TypeId type) const {
  return table_.kind(type) == TypeKind::Class &&
         (table_.node(type).number & class_traits::View) == class_traits::View;
}

// Empty for a class that a program defines.
std::string Lattice::system_name(TypeId type) {
  if (type == kNeverType) return "abort";
  if (as_class(type) == kList) return "list";
  for (const SystemClass& row : system_classes()) {
    if (table_.system_class(row.name) == type) return std::string(row.name);
  }
  return table_.kind(type) == TypeKind::Class ? "" : "t";
}

std::string Lattice::spelling(StaticType type) {
  if (type.is_nullable) return fmt::format("(Maybe {})", spelling({type.base}));
  const std::string system = system_name(type.base);
  return system.empty() ? table_.node(type.base).label : ':' + system;
}

std::string Lattice::descriptor(StaticType type) {
  if (type.is_nullable) return fmt::format("(nullable {})", descriptor({type.base}));
  if (const std::string system = system_name(type.base); !system.empty()) return system + "::t";
  const TypeNode& node = table_.node(type.base);
  const Module* home = node.binding != nullptr ? node.binding->module : nullptr;
  const bool is_qualified = home != nullptr && !home->id.empty();
  return fmt::format("{}{}::t", is_qualified ? home->id + '#' : "", node.label);
}

}  // namespace jird::statics
