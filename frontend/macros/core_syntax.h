// Expanded code as syntax again, in the notation of Gerbil's core language: (%#call (%#ref f) ...).
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// `steps` came from `original`. A macro may give the result out whole, and then it stands for that.
Syntax* to_core_syntax(Expander& x, const Steps& steps, Syntax* original);

}  // namespace jird
