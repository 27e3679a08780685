// The variables of a quantifier in normal form.
#pragma once

#include <vector>

#include "frontend/types/type_table.h"

namespace jird {

// Those that the body or the bound of such a one uses, by first use.
std::vector<TypeId> used_variables(TypeTable& table, TypeList variables, TypeId body);

}  // namespace jird
