#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace jird {

// A literal of C with these bytes. An octal escape, unlike a hexadecimal one, cannot take in the
// character after it.
inline std::string c_string_literal(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?') {
      result += c;
    } else {
      result += fmt::format("\\{:03o}", static_cast<uint8_t>(c));
    }
  }
  return result + '"';
}

}  // namespace jird
