#pragma once

#include "middle/ir.h"

namespace jird::ir {

// Runs before calls are resolved, while every call still lists its arguments.
void sort_known_arguments(Program& program);

}  // namespace jird::ir
