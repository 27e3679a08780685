#include "frontend/types/products.h"

#include <utility>

#include "frontend/types/rows.h"

namespace jird {
namespace {

using enum TypeKind;

// A bare container as one that holds `any`.
TypeNode shape_of(const TypeTable& table, TypeId type) {
  if (type == TypeId::of(types::Pair)) return {Pair, {kAnyType, kAnyType}};
  if (type == TypeId::of(types::Vector)) return {VectorOf, {kAnyType}};
  if (type == TypeId::of(types::Box)) return {Box, {kAnyType}};
  return type.is_atoms() ? TypeNode{Atoms} : table.node(type);
}

void take_length(TypeNode& node, const TypeNode& model) {
  if (node.kind == VectorOf && model.kind == Vector) {
    node = {Vector, std::vector(model.children.size(), node.children[0])};
  }
}

bool are_tuples(const TypeNode& a, const TypeNode& b) {
  return a.kind == b.kind && a.children.size() == b.children.size() &&
         (a.kind == Pair || a.kind == Vector || a.kind == Box || a.kind == Values);
}

bool are_rows(const TypeNode& a, const TypeNode& b) {
  return a.kind == b.kind && (a.kind == Record || a.kind == Variant) &&
         a.children.back().is_atoms() && b.children.back().is_atoms();
}

// A tuple is outside another if some part is; `build` makes the type with the given parts.
template <typename Build>
TypeId subtract_parts(TypeTable& table, std::vector<TypeId> parts, TypeList others, Build build) {
  std::vector<TypeId> members;
  for (size_t i = 0; i < parts.size(); ++i) {
    const TypeId part = parts[i];
    parts[i] = table.difference(part, others[i]);
    if (parts[i] != kNeverType) members.push_back(build(parts));
    parts[i] = part;
  }
  return table.join(members);
}

std::optional<TypeId> subtract_rows(TypeTable& table, TypeKind kind, Row row, const Row& other) {
  if (row.tail != kNeverType && (kind == Variant || other.tail == kNeverType)) return std::nullopt;
  if (kind == Variant) {
    for (auto& [label, type] : row.fields) {
      type = table.difference(type, other.field(label).value_or(other.tail));
    }
    return make_row(table, kind, std::move(row));
  }
  for (const auto& [label, _] : other.fields) {
    if (!row.field(label)) return std::nullopt;
  }
  std::vector<TypeId> parts;
  std::vector<TypeId> others;
  for (const auto& [label, type] : row.fields) {
    parts.push_back(type);
    others.push_back(other.field(label).value_or(kAnyType));
  }
  return subtract_parts(table, std::move(parts), others, [&](TypeList fields) {
    size_t next = 0;
    for (auto& [_, type] : row.fields) type = fields[next++];
    return make_row(table, kind, row);
  });
}

}  // namespace

std::optional<TypeId> meet_products(TypeTable& table, TypeId a, TypeId b) {
  TypeNode left = shape_of(table, a);
  TypeNode right = shape_of(table, b);
  take_length(left, right);
  take_length(right, left);
  if (are_tuples(left, right) || (left.kind == VectorOf && right.kind == VectorOf)) {
    for (size_t i = 0; i < left.children.size(); ++i) {
      left.children[i] = table.refine(left.children[i], right.children[i]);
    }
    return table.make(std::move(left));
  }
  if (!are_rows(left, right)) return std::nullopt;
  const Row first = row_of(table, left);
  const Row second = row_of(table, right);
  Row both{first.fields, table.refine(first.tail, second.tail)};
  both.fields.insert(second.fields.begin(), second.fields.end());
  for (auto& [label, type] : both.fields) {
    type = table.refine(first.field(label).value_or(first.tail),
                        second.field(label).value_or(second.tail));
  }
  return make_row(table, left.kind, std::move(both));
}

std::optional<TypeId> subtract_products(TypeTable& table, TypeId a, TypeId b) {
  const TypeNode left = shape_of(table, a);
  TypeNode right = shape_of(table, b);
  take_length(right, left);
  if (are_tuples(left, right)) {
    return subtract_parts(table, left.children, right.children, [&](std::vector<TypeId> parts) {
      return table.make({left.kind, std::move(parts)});
    });
  }
  if (!are_rows(left, right)) return std::nullopt;
  return subtract_rows(table, left.kind, row_of(table, left), row_of(table, right));
}

}  // namespace jird
