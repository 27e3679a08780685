// Obeys a command line, by the description of its command.
#pragma once

#include <span>
#include <string>

#include "driver/cli/description.h"

namespace jird::cli {

// `path` is the command as it was typed, such as "jird build", and `words` are what followed it.
// Returns the exit status. A mistake is thrown as a std::runtime_error.
int execute(const Command& command, const std::string& path, std::span<const std::string> words);

}  // namespace jird::cli
