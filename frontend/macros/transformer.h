// What the right side of a keyword's definition makes it mean.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

extern const CoreForm kGerbilSyntaxRules;

// Gives `Broken` after an error.
Meaning expand_transformer(Expander& x, Syntax* syntax, Context definition);

}  // namespace jird
