// The external representation of values.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/runtime.h"

namespace jird {

// Display and Write label cycles, WriteShared all that is shared, and WriteSimple nothing.
enum class PrintStyle : uint8_t { Display, Write, WriteShared, WriteSimple };

enum class PrintOutcome : uint8_t {
  Complete,
  TooLong,   // the text stops soon after the limit
  Circular,  // only for WriteSimple; the text stops somewhere in the cycle
};

// Replaces `text`, with UTF-8.
PrintOutcome print_value(std::string& text, Value value, PrintStyle style, size_t limit);

// A text longer than `limit` bytes is cut there, between characters. It then ends in "...", and so
// does a cycle under WriteSimple.
std::string print_to_string(Vm* vm, Value value, PrintStyle style, size_t limit = SIZE_MAX);

}  // namespace jird
