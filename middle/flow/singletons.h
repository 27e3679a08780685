#pragma once

#include "frontend/types/type_id.h"

namespace jird {

// Each of these atoms has one member, so a failed `eq?` with it rules the atom out.
constexpr TypeBits kSingletons =
    types::Null | types::Boolean | types::Void | types::Eof | types::Undefined;

}  // namespace jird
