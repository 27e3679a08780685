// Shows a place in the source, for the compiler's messages and for uncaught errors.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jird {

struct Excerpt {
  std::string lead;  // the numbered line, and the next one up to the mark
  std::string mark;
};

// Marks `span_bytes` of a line's text from `column`. A long line is cut down to that part.
Excerpt make_excerpt(std::string_view text, uint32_t line, uint32_t column, size_t span_bytes);

// Moves one character from `text` to `out`, in a form that cannot drive the terminal. Returns the
// columns that it takes.
size_t move_printable_char(std::string_view& text, std::string& out);

}  // namespace jird
