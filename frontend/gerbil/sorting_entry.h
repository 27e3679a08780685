// Recognizes the entry that `make_entry` gives a procedure with keyword parameters.
#pragma once

#include <optional>

#include "frontend/ast.h"

namespace jird {

struct SortingEntry {
  const ast::Variable* body;  // it has a parameter for each slot of the layout
  Datum layout;               // an `ArgumentLayout`
};

// The entry of a procedure whose body is bound just around it, or else the node itself.
const ast::Node& entry_of(const ast::Node& node);
std::optional<SortingEntry> as_sorting_entry(const ast::Node& node);
// The same for the definition of a top-level variable, or of the one that it is another name for.
std::optional<SortingEntry> sorting_entry_of(const ast::Variable& variable);

}  // namespace jird
