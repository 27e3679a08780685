#pragma once

#include <string>

namespace jird {

// Where the running executable is, or nothing if the system does not say.
std::string executable_path();

}  // namespace jird
