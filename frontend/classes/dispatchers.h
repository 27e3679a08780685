// The procedures `V-method` and `&V-method` of an interface.
#pragma once

#include <cstddef>

#include "frontend/classes/interface_info.h"
#include "frontend/expand/body.h"
#include "frontend/gerbil/parameters.h"

namespace jird {

// For the method at a position of the views. `where` has no place.
void define_dispatchers(Expander& x, const InterfaceInfo& info, size_t position, Syntax* where,
                        Body& body);

// Of a method (name parameter ...).
Parameters method_parameters(Expander& x, Syntax* method);
// What is left of a parameter's contract once the caller has applied it. A nullable type is checked
// again, because no marker trusts one.
std::vector<Syntax*> applied_contract(Expander& x, const Parameter& parameter);

}  // namespace jird
