// The two kinds of error. A *failure* is a JIRD_ERROR, which primitives and R7RS's `error` raise.
// Gerbil's exceptions are instances, and the `continuation` slot of one that was raised holds a
// failure, which says where: the one that it was made from, or an empty one.
#pragma once

#include <optional>
#include <string_view>

#include "runtime/runtime.h"

namespace jird {

Value make_failure(Vm* vm, Value message, Value irritants, ErrorKind kind);
// The value itself, or the failure that it holds, or #f.
Value failure_of(Vm* vm, Value raised);
// Gives an exception the place of the latest call and the calls that wait below `top`, unless it
// has been raised before.
void trace_raise(Vm* vm, Value raised, const Value* top);

struct ErrorParts {
  Value message;
  Value irritants;
};
// None unless it is an error object.
std::optional<ErrorParts> error_parts(Vm* vm, Value raised);
// The value of a slot, or #f if there is no such slot or it is no record.
Value slot_named(Vm* vm, Value object, std::string_view name);

}  // namespace jird
