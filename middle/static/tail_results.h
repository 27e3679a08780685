#pragma once

#include "frontend/expand/expander.h"
#include "middle/static/definitions.h"

namespace jird::statics {

// `check` applies `=> (Maybe T)` to a body. Each tail call in the body whose callee makes that
// check too becomes a tail call again, and the other results go to the check.
void keep_tail_calls(Expander& x, const Definitions& definitions, ast::Node& check);

}  // namespace jird::statics
