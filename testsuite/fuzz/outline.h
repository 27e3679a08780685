#pragma once

#include <string>

#include "frontend/expand/expander.h"

namespace jird::fuzz {

// Covers its phases and its nested modules. Types and syntax are printed, but left out.
std::string outline_of(Expander& x, Module& file_module);

}  // namespace jird::fuzz
