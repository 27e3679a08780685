// The bodies of all primitives, the hosted ones too.
#pragma once

#include "runtime/bytecode/handlers.h"

namespace jird::bytecode {

struct Body {
  Word address = 0;
  jird_code* handler = nullptr;  // an instance of `call_by_address`; none for a `Control` row
};

Body body_of(PrimId id);

}  // namespace jird::bytecode
