// Breaks the text of a datum into indented lines.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace jird {

// The structure of a text that was printed on one line.
struct OutlineMark {
  enum class Kind : uint8_t {
    OpenForm,  // a list whose head is a symbol; the offset is that of its first item
    OpenData,  // any other; likewise
    Space,     // between two items
    Close,     // the offset is behind the closer
  };
  Kind kind;
  size_t offset;
};
using Outline = std::vector<OutlineMark>;

std::string lay_out_lines(std::string_view text, const Outline& outline);

}  // namespace jird
