// The external representation of values.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/io/dialect.h"
#include "runtime/runtime.h"

namespace jird {

// Display and Write label cycles, WriteShared all that is shared, and WriteSimple nothing. Pretty
// is Write, broken into indented lines.
enum class PrintStyle : uint8_t { Display, Write, WriteShared, WriteSimple, Pretty };

struct Notation {
  Dialect dialect = Dialect::R7rs;
  bool is_extended = false;  // with Gerbil's [...], {...}, #' and the like
  // If it is given, opaque objects show their numbers. As a pointer, it links tables only if used.
  Value (*serial_number)(Vm*, Value numbering, Value object) = nullptr;
  Value numbering = JIRD_FALSE;
};

Notation gerbil_notation(Value numbering, bool is_extended = true);

enum class PrintOutcome : uint8_t {
  Complete,
  TooLong,   // the text stops soon after the limit
  Circular,  // only for WriteSimple; the text stops somewhere in the cycle
};

// A limit for any text, since that of shared data can be exponentially larger than the data.
size_t longest_text(Vm* vm);

// Replaces `text`, with UTF-8. Without a machine, a syntax object does not show its datum.
PrintOutcome print_value(Vm* vm, std::string& text, Value value, PrintStyle style, size_t limit,
                         Notation notation = {});

// A text longer than `limit` bytes is cut there, between characters. It then ends in "...", and so
// does a cycle under WriteSimple.
std::string print_to_string(Vm* vm, Value value, PrintStyle style, size_t limit = SIZE_MAX,
                            Notation notation = {});

}  // namespace jird
