// The external representation of values.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/runtime.h"

namespace jird {

// Display and Write label cycles, WriteShared all that is shared, and WriteSimple nothing.
enum class PrintStyle : uint8_t { Display, Write, WriteShared, WriteSimple };

// UTF-8 text. One longer than `limit` bytes is cut there, between characters, and ends in "...".
std::string print_to_string(Vm* vm, Value value, PrintStyle style, size_t limit = SIZE_MAX);

}  // namespace jird
