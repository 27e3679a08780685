#pragma once

#include <string>

#include "runtime/prim_table.h"

namespace jird::c {

// A C condition: whether `value`, which is known to be in `known`, is in `tested`.
std::string type_test(const std::string& value, TypeBits tested, TypeBits known);

}  // namespace jird::c
