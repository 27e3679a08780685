// Names such as `line.start.x`, where `line` is an annotated variable.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

bool is_dotted(Expander& x, Syntax* id);
// These two need an identifier that `is_dotted`. The first also takes a call that starts with one.
ast::Node* expand_dotted(Expander& x, Syntax* use);
ast::Node* assign_dotted(Expander& x, Syntax* id, Syntax* value);

}  // namespace jird
