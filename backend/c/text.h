// Puts arbitrary text into a name of C safely.
#pragma once

#include <string>
#include <string_view>

namespace jird::c {

// A readable fragment of an identifier. Different texts give different fragments.
std::string identifier(std::string_view text);

}  // namespace jird::c
