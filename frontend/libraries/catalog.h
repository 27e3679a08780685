// Which of jird's modules exports a name, for suggestions.
#pragma once

#include <optional>

#include "frontend/expand/expander.h"

namespace jird {

// The module as an import in the current one would name it.
std::optional<std::string> standard_module_exporting(Expander& x, const Name* name);

}  // namespace jird
