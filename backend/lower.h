#pragma once

#include "backend/vm_code.h"

namespace jird::vm {

// Bytecode keeps a register in memory, so it may as well have many.
enum class Target : uint8_t { Native, Bytecode };

// Takes a program after closure conversion. Throws std::length_error if one procedure holds more
// than the machine lets it use between two polls.
Code lower(const ir::Program& program, Target target = Target::Native);

}  // namespace jird::vm
