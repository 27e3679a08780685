// The forms of `jird types`.
#pragma once

#include <string>
#include <vector>

namespace jird {

// Prints the `sig` or the summary of each top-level variable, and returns the exit status.
int print_types(const std::string& file, const std::vector<std::string>& library_dirs);

}  // namespace jird
