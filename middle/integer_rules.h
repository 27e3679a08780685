// What the compiler knows of the `fx` operations, and of those on bits.
#pragma once

#include <optional>
#include <span>

#include "middle/type.h"

namespace jird::ir {

// An operation such as `fx+` is a generic one, with a check that the result is a fixnum. So all
// that flow typing knows of `+` holds for it.
std::optional<PrimId> generic_of_checked(PrimId id);

// The results of an operation on bits, if it is one.
std::optional<Range> range_of_bits(PrimId generic, std::span<const Type> args);

}  // namespace jird::ir
