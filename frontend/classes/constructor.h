// The procedure `make-Name` of a class.
#pragma once

#include "frontend/classes/class_info.h"
#include "frontend/expand/body.h"

namespace jird {

// `where` has no place. `descriptor` holds the class object.
void define_constructor(Expander& x, const ClassInfo& info, ast::Variable* descriptor,
                        Syntax* where, Body& body);

// (%instance Class value ...): a new instance with a value for each slot, held to its contracts.
extern const CoreForm kInstanceForm;

}  // namespace jird
