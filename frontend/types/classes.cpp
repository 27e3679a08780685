#include "frontend/types/classes.h"

#include <algorithm>

#include "runtime/classes/system_types.h"

namespace jird {
namespace {

bool has_trait(const TypeTable& table, TypeId class_type, ClassTraits trait) {
  return (table.node(class_type).number & trait) != 0;
}

TypeId class_in(const TypeTable& table, TypeId type) {
  return table.kind(type) == TypeKind::Exact ? table.node(type).children[0] : type;
}

bool extends(TypeTable& table, TypeId type, TypeId other) {
  return ancestors_of(table, type).contains(other);
}

bool has_one_line_of_structs(TypeTable& table, TypeList classes) {
  std::vector<TypeId> structs;
  for (const TypeId type : classes) {
    for (const TypeId ancestor : ancestors_of(table, type)) {
      if (has_trait(table, ancestor, class_traits::Struct)) structs.push_back(ancestor);
    }
  }
  if (structs.empty()) return true;
  // A class is declared after its superclasses.
  const TypeId lowest = std::ranges::max(structs);
  return std::ranges::all_of(structs, [&](TypeId other) { return extends(table, lowest, other); });
}

// The atoms of a system class that has no subclass and is no union of atoms.
TypeBits atoms_of_leaf(const SystemClass& row) {
  if (row.name.ends_with("port")) return types::Port;
  if (row.name == "class" || !row.module.empty()) return types::Record;
  return row.name == "special" ? types::Other | types::Undefined : types::Other;
}

}  // namespace

const std::unordered_set<TypeId>& ancestors_of(TypeTable& table, TypeId class_type) {
  std::unordered_set<TypeId>& found = table.store().ancestors[class_type];
  if (!found.empty()) return found;
  for (std::vector<TypeId> pending{class_type}; !pending.empty();) {
    const TypeId next = pending.back();
    pending.pop_back();
    if (next.is_atoms() || !found.insert(next).second) continue;
    const std::vector<TypeId>& supers = table.node(next).children;
    pending.insert(pending.end(), supers.begin(), supers.end());
  }
  return found;
}

bool is_subclass(TypeTable& table, TypeId type, TypeId other) {
  return type == other || extends(table, class_in(table, type), other);
}

bool has_no_instance(TypeTable& table, const TypeGoal& goal) {
  for (const TypeId type : goal.inside) {
    const TypeId own = class_in(table, type);
    const auto holds = [&](TypeId other) { return is_subclass(table, type, other); };
    if (std::ranges::any_of(goal.outside, holds)) return true;
    if (own != type || has_trait(table, own, class_traits::Final)) {
      return !std::ranges::all_of(goal.inside, holds);
    }
  }
  return goal.inside.size() > 1 && !has_one_line_of_structs(table, goal.inside);
}

TypeId TypeTable::declare_class(ast::Variable* descriptor, std::string name, ClassTraits traits,
                                TypeList supers) {
  std::vector<TypeId> classes;
  for (const TypeId super : supers) {
    if (kind(super) == TypeKind::Class) classes.push_back(super);
  }
  return intern({TypeKind::Class, std::move(classes), std::move(name), descriptor, traits});
}

TypeId TypeTable::exactly(TypeId class_type) {
  const bool has_subclasses =
      kind(class_type) == TypeKind::Class && !has_trait(*this, class_type, class_traits::Final);
  return has_subclasses ? intern({TypeKind::Exact, {class_type}}) : class_type;
}

std::optional<TypeId> TypeTable::system_class(std::string_view name) {
  const auto row = std::ranges::find(system_classes(), name, &SystemClass::name);
  if (row == system_classes().end()) return std::nullopt;
  if (row->members != types::Never) return TypeId::of(row->members);
  if (name == "list") return list_of(kAnyType);
  if (name == "object") return TypeId::of(types::Record);
  if (name == "table") return TypeId::of(types::HashTable);
  if (name == "values") return TypeId::of(types::Values);
  std::vector<TypeId> subclasses;
  for (const SystemClass& other : system_classes()) {
    if (other.supers[0] == name || other.supers[1] == name) {
      subclasses.push_back(*system_class(other.name));
    }
  }
  if (!subclasses.empty()) return join(subclasses);
  const TypeBits atoms = atoms_of_leaf(*row);
  const ClassTraits traits =
      class_traits::System | (atoms == types::Record ? 0 : class_traits::Final);
  return intern({TypeKind::Class, {TypeId::of(atoms)}, std::string(name), nullptr, traits});
}

}  // namespace jird
