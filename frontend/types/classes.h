// Nominal types. The hierarchy is open: another module may extend any class that is not final.
#pragma once

#include "frontend/types/type_store.h"

namespace jird {

// With the class itself.
const std::unordered_set<TypeId>& ancestors_of(TypeTable& table, TypeId class_type);
// Each type of the goal is a `Class` or an `Exact`.
bool has_no_instance(TypeTable& table, const TypeGoal& goal);

}  // namespace jird
