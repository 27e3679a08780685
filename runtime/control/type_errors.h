// Which argument a type error is about. The `kErrorCode` of one holds #f, or #t for the second
// operand of a primitive, or once it is raised a pair: the argument's position, and their count.
#pragma once

#include "runtime/runtime.h"

namespace jird {

// Takes the failure of a primitive of two operands.
inline Value blame_operand(Vm* vm, bool is_second, Value failed) {
  jird_fields(vm->failure)[kErrorCode] = jird_boolean(is_second);
  return failed;
}

}  // namespace jird
