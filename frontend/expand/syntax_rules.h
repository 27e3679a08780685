// Macros made of patterns and templates.
#pragma once

#include <memory>

#include "frontend/expand/expander.h"

namespace jird {

// Checks the rules, so that a faulty one is reported even if it is never used.
std::unique_ptr<Macro> compile_syntax_rules(Expander& x, const Form& form, Context definition);

}  // namespace jird
