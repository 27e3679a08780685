// Variables, and the types that bind them. A bound variable is an index, so types that differ only
// in their names are one node. An operation opens a binder with new variables, and binds them
// again.
#pragma once

#include <functional>

#include "frontend/types/type_table.h"

namespace jird {

// Whether `test` holds of a free variable of the type.
bool any_variable(TypeTable& table, TypeId type, const std::function<bool(TypeId)>& test);
// Whether each use of the variable is inside a container, a row or an arrow.
bool is_guarded(TypeTable& table, TypeId variable, TypeId type);
// Replaces each free variable by what `replace` gives for it.
TypeId replace_variables(TypeTable& table, TypeId type,
                         const std::function<TypeId(TypeId)>& replace);

}  // namespace jird
