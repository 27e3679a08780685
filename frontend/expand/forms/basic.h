#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// (set! name value)
ast::Node* expand_set(Expander& x, const Form& form);

}  // namespace jird
