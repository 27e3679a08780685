// The built-in words of the syntax of types, for the parser and the printer.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string_view>

#include "frontend/types/type_node.h"

namespace jird {

struct AtomName {
  std::string_view name;
  TypeBits atoms;
};

// Each alias comes before its first atom. A union prints the first `kOrderedAtoms` in this order,
// and sorts its other members by text.
std::span<const AtomName> atom_names();
constexpr size_t kOrderedAtoms = 21;

struct TypeForm {
  static constexpr size_t kMany = std::numeric_limits<size_t>::max();

  std::string_view keyword;
  TypeKind kind;
  size_t min_operands;
  size_t max_operands;
  std::string_view usage;
};

std::span<const TypeForm> type_forms();
const TypeForm* find_type_form(std::string_view keyword);
// Of a kind that has a form.
std::string_view keyword_of(TypeKind kind);

}  // namespace jird
