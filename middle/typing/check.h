// The opt-in static types of :std/types. The rest of this folder:
//
//   typer         checks and elaborates one piece of signed code
//   substitution  flexible variables     solver   type classes and missing labels
//   library       the types of primitives, library procedures and classes
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// Checks the signed code of a module, or of one form of an open module. It adds dictionaries, and
// the checks of values that come from unsigned code.
void check_signed_code(Expander& x, Module& module, ast::Node* open_form);

}  // namespace jird
