// What the right side of a keyword's definition makes it mean.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

extern const CoreForm kIdentifierRules;
extern const MacroKind kRoleKind;

// These give `Broken` after an error. R7RS has `syntax-rules`, another keyword, or a macro use that
// gives one of those. Gerbil has any expression, one phase up.
Meaning expand_r7rs_transformer(Expander& x, Syntax* syntax, Context definition);
Meaning expand_gerbil_transformer(Expander& x, Syntax* syntax, Context definition);

// A keyword that means `special` in one role, and otherwise `ordinary`, which may be `Unbound`.
Meaning with_role(Expander& x, MacroRole role, Meaning special, Meaning ordinary);

}  // namespace jird
