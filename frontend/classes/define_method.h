// `defmethod` and `implement`.
#pragma once

#include <optional>

#include "frontend/classes/type_name.h"

namespace jird {

struct MethodName {
  TypeName type;
  Datum name;
};

// The innermost method whose procedure is being expanded.
std::optional<MethodName> current_method(Expander& x);

}  // namespace jird
