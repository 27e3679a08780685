// The procedure `make-Name` of a class.
#pragma once

#include "frontend/classes/class_info.h"

namespace jird {

// `where` has no place. `descriptor` holds the class object.
ast::Node* make_constructor(Expander& x, const ClassInfo& info, ast::Variable* descriptor,
                            Syntax* where);

// (%instance Class value ...): a new instance with a value for each slot, held to its contracts.
extern const CoreForm kInstanceForm;

}  // namespace jird
