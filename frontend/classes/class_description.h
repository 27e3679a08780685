// What a procedural macro may know of a class.
#pragma once

#include "frontend/classes/class_info.h"

namespace jird {

// A list with the fields of Gerbil's `class-type-info`, in the order of class-info.ss. Its
// identifiers mean at `use` what they meant in the definition.
Syntax* describe_class(Expander& x, const ClassInfo& info, Syntax* use);

}  // namespace jird
