// Reads settings from the environment.
#pragma once

#include <cstddef>

namespace jird {

// A count with an optional K, M or G, or 0 if the variable is unset. Anything else ends the process
// with the complaint.
size_t size_from_environment(const char* name, const char* complaint);

}  // namespace jird
