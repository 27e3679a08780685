// Intersections and differences of containers and rows, part by part.
#pragma once

#include <optional>

#include "frontend/types/type_table.h"

namespace jird {

// The two types overlap. Each gives nothing if their parts do not line up.
std::optional<TypeId> meet_products(TypeTable& table, TypeId a, TypeId b);
std::optional<TypeId> subtract_products(TypeTable& table, TypeId a, TypeId b);

}  // namespace jird
