// Whether a combination of types has any value. Both relations reduce to this, as in Frisch,
// Castagna and Benzaken, "Semantic subtyping" (2008).
#pragma once

#include "frontend/types/type_store.h"

namespace jird {

// In doubt, false. `?` is an unknown set here, like a variable.
bool is_empty(TypeTable& table, TypeGoal goal);
// Like `is_subtype`, but `?` fits only itself, so the answer may change a type.
bool is_subset(TypeTable& table, TypeId a, TypeId b);
// Whether a match of its own puts `a` in `b`. If that makes no sense of them, false.
bool is_matched(TypeTable& table, TypeId a, TypeId b);

}  // namespace jird
