// The text of values that hold no others.
#pragma once

#include <string>
#include <string_view>

#include "runtime/io/dialect.h"
#include "runtime/runtime.h"

namespace jird {

struct AtomStyle {
  bool quoted;  // asks for what `read` would accept
  Dialect dialect;
  size_t limit;  // a long text may stop once it is past so many bytes
};

void append_atom(std::string& text, Value atom, const AtomStyle& style);

// What Gerbil's `write` gives for the symbol or the keyword of this name.
std::string written_name(std::string_view name, bool is_keyword);

// Without the angle brackets that it has by convention.
void append_record_type_name(std::string& text, Value type);

}  // namespace jird
