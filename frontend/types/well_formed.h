#pragma once

#include "frontend/types/type_table.h"

namespace jird {

// Whether a node from outside has the children that type_node.h lists for its kind.
bool is_well_formed(const TypeTable& table, const TypeNode& node);

}  // namespace jird
