#pragma once

#include "runtime/runtime.h"

namespace jird {

// Scheme's equal?. It ends on cycles, and takes nearly linear time however much is shared.
bool values_equal(Value a, Value b);

}  // namespace jird
