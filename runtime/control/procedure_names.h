// A closure has no room for a name, so that is found by its code.
#pragma once

#include <string>

#include "runtime/runtime.h"

namespace jird {

// Empty if it has none.
std::string name_of_procedure(Value procedure);

// Set once there is bytecode, whose closures share their code. Null for any other procedure.
extern const char* (*name_of_bytecode)(Value procedure);

}  // namespace jird
