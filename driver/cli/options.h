// Hands a command's options to CLI11.
#pragma once

#include <string>

#include "driver/cli/description.h"

namespace jird::cli {

// CLI11 has no long option with one dash, so such a name gets a second.
std::string name_for_parser(const std::string& name);

// `words` are options and their values only. A mistake is thrown as a UsageError.
void take_options(const Command& command, const Words& words);

}  // namespace jird::cli
