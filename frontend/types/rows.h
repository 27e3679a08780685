// The labelled fields of records and variants.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "frontend/types/type_table.h"

namespace jird {

struct Row {
  std::map<std::string, TypeId> fields = {};
  TypeId tail = kNeverType;

  [[nodiscard]] std::optional<TypeId> field(const std::string& label) const {
    const auto found = fields.find(label);
    return found == fields.end() ? std::nullopt : std::optional(found->second);
  }
};

Row row_of(const TypeTable& table, const TypeNode& node);
inline Row row_of(const TypeTable& table, TypeId type) { return row_of(table, table.node(type)); }
// A `Record` or a `Variant`. A tail of the same kind adds its fields.
TypeId make_row(TypeTable& table, TypeKind kind, Row row);

}  // namespace jird
