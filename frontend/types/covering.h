// Whether some types of one family, such as pairs or arrows, together hold all that others share.
#pragma once

#include <functional>

#include "frontend/types/type_store.h"

namespace jird {

using IsEmpty = std::function<bool(TypeGoal)>;

// Every type of the goal is of the family. `is_empty` decides the goals of their parts.
bool is_family_covered(TypeTable& table, TypeKind family, const TypeGoal& goal,
                       const IsEmpty& is_empty);

}  // namespace jird
