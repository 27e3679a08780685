#pragma once

#include <string>

#include "frontend/expand/expander.h"
#include "frontend/types/type_id.h"

namespace jird {

// Whether the value has the outer shape of the type: its atom, its class, a fixed length and the
// predicates of `where`. Null if every value would pass.
ast::Node* test_shape(Expander& x, const Builder& make, ast::Variable* value, TypeId type);
// Raises a contract violation unless it has. `what` names it in the message. Null likewise.
ast::Node* check_shape(Expander& x, const Builder& make, ast::Variable* value, TypeId type,
                       const std::string& what);

}  // namespace jird
