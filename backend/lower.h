#pragma once

#include "backend/vm_code.h"

namespace jird::vm {

// Takes a program after closure conversion. Throws std::length_error if one procedure holds more
// than the machine lets it use between two polls.
Code lower(const ir::Program& program, Target target = Target::Native);

}  // namespace jird::vm
