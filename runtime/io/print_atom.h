// The text of values that hold no others.
#pragma once

#include <string>

#include "runtime/runtime.h"

namespace jird {

// `quoted` asks for what `read` would accept. A long text may stop once it is past `limit` bytes.
void append_atom(std::string& text, Value atom, bool quoted, size_t limit);

// Without the angle brackets that it has by convention.
void append_record_type_name(std::string& text, Value type);

}  // namespace jird
