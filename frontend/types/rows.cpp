#include "frontend/types/rows.h"

#include <algorithm>
#include <utility>

namespace jird {

Row row_of(const TypeTable& table, const TypeNode& node) {
  Row row{.tail = node.children.back()};
  for (const TypeId child : TypeList(node.children).first(node.children.size() - 1)) {
    const TypeNode& field = table.node(child);
    row.fields.emplace(field.label, field.children[0]);
  }
  return row;
}

TypeId make_row(TypeTable& table, TypeKind kind, Row row) {
  if (table.kind(row.tail) == kind) {
    Row more = row_of(table, row.tail);
    row.fields.merge(more.fields);
    row.tail = more.tail;
  }
  if (row.tail != kNeverType && table.kind(row.tail) != TypeKind::Variable) row.tail = kAnyType;
  const auto is_empty = [](const auto& field) { return field.second == kNeverType; };
  if (kind == TypeKind::Record) {
    if (std::ranges::any_of(row.fields, is_empty)) return kNeverType;
  } else if (row.tail == kNeverType) {
    std::erase_if(row.fields, is_empty);
    if (row.fields.empty()) return kNeverType;
  }
  TypeNode node{kind};
  for (const auto& [label, type] : row.fields) {
    node.children.push_back(table.intern({TypeKind::Field, {type}, label}));
  }
  node.children.push_back(row.tail);
  return table.intern(std::move(node));
}

}  // namespace jird
