#pragma once

#include <optional>
#include <string>

#include "middle/ir.h"

namespace jird::ir {

// Describes the first way in which a refreshed program breaks the rules in ir.h, if any.
std::optional<std::string> verify(const Program& program);

}  // namespace jird::ir
