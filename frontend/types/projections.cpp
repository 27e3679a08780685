// The parts of the values of a type.
#include <algorithm>
#include <utility>

#include "frontend/types/classes.h"

namespace jird {
namespace {

using enum TypeKind;

// Adds containers or classes that hold all the values of `type` among `atoms`. False if some of
// those values have no known structure.
bool find_shapes(TypeTable& table, TypeId type, TypeBits atoms, std::vector<TypeId>& shapes) {
  if ((table.atoms(type) & atoms) == 0) return true;
  if (type.is_atoms()) return false;
  const TypeEffort effort(table.store());
  if (effort.is_spent()) return false;
  const TypeNode& node = table.node(type);
  const auto find = [&](TypeId part) { return find_shapes(table, part, atoms, shapes); };
  switch (node.kind) {
    case Or:
      return std::ranges::all_of(node.children, find);
    case And:
      return std::ranges::any_of(node.children, [&, count = shapes.size()](TypeId part) {
        shapes.resize(count);
        return find(part);
      });
    case ListOf:
    case Mu:
      return find(unfold(table, type));
    case Variable:
    case Where:
    case Cap:
    case Linear:
    case Unused:
      return find(node.children[0]);
    case Pair:
    case Vector:
    case VectorOf:
    case Box:
    case Values:
    case Class:
    case Exact:
      shapes.push_back(type);
      return true;
    default:
      return false;
  }
}

// The union of the children that `select` picks from each shape.
template <typename Select>
TypeId project(TypeTable& table, TypeId type, TypeBits atom, Select select) {
  std::vector<TypeId> shapes;
  if (!find_shapes(table, type, atom, shapes)) return kAnyType;
  std::vector<TypeId> parts;
  for (const TypeId shape : shapes) {
    const TypeList selected = select(table.node(shape));
    parts.insert(parts.end(), selected.begin(), selected.end());
  }
  return table.join(parts);
}

auto child_at(size_t index) {
  return [index](const TypeNode& node) {
    const TypeList children = node.children;
    if (node.kind == VectorOf) return children;
    return index < children.size() ? children.subspan(index, 1) : TypeList{};
  };
}

std::optional<size_t> common_width(TypeTable& table, TypeId type, TypeBits atom) {
  std::vector<TypeId> shapes;
  if (!find_shapes(table, type, atom, shapes) || shapes.empty()) return std::nullopt;
  const size_t width = table.node(shapes[0]).children.size();
  const bool agree = std::ranges::all_of(shapes, [&](TypeId shape) {
    return table.kind(shape) != VectorOf && table.node(shape).children.size() == width;
  });
  return agree ? std::optional(width) : std::nullopt;
}

}  // namespace

TypeId TypeTable::car(TypeId type) { return project(*this, type, types::Pair, child_at(0)); }
TypeId TypeTable::cdr(TypeId type) { return project(*this, type, types::Pair, child_at(1)); }
TypeId TypeTable::box_content(TypeId type) { return project(*this, type, types::Box, child_at(0)); }

TypeId TypeTable::list_element(TypeId type) {
  if (kind(type) == ListOf) return node(type).children[0];
  std::vector<TypeId> elements;
  for (std::unordered_set<TypeId> seen; seen.insert(type).second; type = cdr(type)) {
    if (seen.size() > 2 * kMaxTypeDepth) return kAnyType;
    elements.push_back(car(type));
  }
  return join(elements);
}

TypeId TypeTable::vector_element(TypeId type, std::optional<size_t> index) {
  if (index) return project(*this, type, types::Vector, child_at(*index));
  return project(*this, type, types::Vector,
                 [](const TypeNode& node) { return TypeList(node.children); });
}

TypeId TypeTable::nth_value(TypeId type, size_t index) {
  const TypeId several = project(*this, type, types::Values, child_at(index));
  return index == 0 ? join(several, difference(type, TypeId::of(types::Values))) : several;
}

std::optional<size_t> TypeTable::value_count(TypeId type) {
  if (atoms(type) == types::Values) return common_width(*this, type, types::Values);
  const bool is_single = type != kNeverType && (atoms(type) & types::Values) == 0;
  return is_single ? std::optional<size_t>(1) : std::nullopt;
}

std::optional<size_t> TypeTable::vector_length(TypeId type) {
  return common_width(*this, type, types::Vector);
}

std::optional<size_t> TypeTable::list_length(TypeId type) {
  size_t length = 0;
  for (; atoms(type) == types::Pair && length <= kMaxTypeDepth; type = cdr(type)) ++length;
  return atoms(type) == types::Null ? std::optional(length) : std::nullopt;
}

std::optional<TypeId> TypeTable::class_of(TypeId type) {
  if (is_class(kind(type))) return type;
  std::vector<TypeId> shapes;
  if (!find_shapes(*this, type, types::Any, shapes) || shapes.empty()) return std::nullopt;
  if (shapes.size() == 1 && kind(shapes[0]) == Exact) return shapes[0];
  for (TypeId& shape : shapes) {
    if (kind(shape) == Exact) shape = node(shape).children[0];
    if (kind(shape) != Class) return std::nullopt;
  }
  // A class is declared after its superclasses.
  std::optional<TypeId> nearest;
  for (const TypeId ancestor : ancestors_of(*this, shapes[0])) {
    const auto extends = [&](TypeId shape) {
      return ancestors_of(*this, shape).contains(ancestor);
    };
    if (ancestor > nearest && std::ranges::all_of(shapes, extends)) nearest = ancestor;
  }
  return nearest;
}

}  // namespace jird
