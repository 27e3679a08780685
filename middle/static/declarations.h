#pragma once

#include <string>

#include "frontend/module.h"

namespace jird {

// The facts of the variables that a module names, as data: a `declare-type` for each, and a
// `declare-summary` for each that has a summary.
std::string print_declarations(Module& module, Datums& datums);

}  // namespace jird
