// The parts of printing that the normal form of a binder depends on.
#pragma once

#include <string>

#include "frontend/types/type_table.h"

namespace jird {

// a, b, ..., z, a1, b1, ...
std::string variable_name(size_t index);
// The start of its text, with all free variables alike.
std::string outline(TypeTable& table, TypeId type);

}  // namespace jird
