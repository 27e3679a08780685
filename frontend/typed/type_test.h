#pragma once

#include <string>

#include "frontend/expand/expander.h"
#include "frontend/types/type_id.h"

namespace jird {

// Raises a contract violation unless the value has the outer shape of the type: its atom, its
// class, a fixed length and the predicates of `where`. `what` names it in the message. Null if
// every value would pass.
ast::Node* check_shape(Expander& x, const Builder& make, ast::Variable* value, TypeId type,
                       const std::string& what);

}  // namespace jird
