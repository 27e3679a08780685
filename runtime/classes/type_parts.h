// What the files that make and inspect record types share.
#pragma once

#include <span>
#include <vector>

#include "runtime/classes/record_type.h"

namespace jird {

// The list must not be circular.
std::vector<Value> items_of(Value list);
// Fills in the name, the line and empty tables. The nearest ancestor comes first.
Value allocate_type(Vm* vm, Value name, std::span<const Value> ancestors);
Value spec_part(Value spec, SpecPart part);

}  // namespace jird
