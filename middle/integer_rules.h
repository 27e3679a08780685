// What primitives do to exact integers.
#pragma once

#include <optional>
#include <span>

#include "middle/type.h"

namespace jird::ir {

// An operation such as `fx+` is a generic one, with a check that the result is a fixnum. So all
// that flow typing knows of `+` holds for it.
std::optional<PrimId> generic_of_checked(PrimId id);
// Likewise, one such as `fxwrap+` is a generic one wherever the result of that is a fixnum.
std::optional<PrimId> generic_of_wrapping(PrimId id);

// The results of a generic operation on the exact integers among its arguments, if there is a rule.
std::optional<Range> integer_result(PrimId generic, std::span<const Type> args);

}  // namespace jird::ir
