// `syntax-case`, `syntax` and `quote-syntax`.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

extern const CoreForm kGerbilSyntaxRules;

// The procedure that does what the rules say. `operands` are those of `syntax-rules`, as a list.
ast::Node* expand_rules_procedure(Expander& x, Syntax* operands, const Syntax* owner);

}  // namespace jird
