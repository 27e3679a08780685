// What follows a backslash in a string, a |symbol| or a character.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/io/lexer.h"

namespace jird {

std::optional<uint32_t> parse_hex_char(std::string_view digits);

// How many digits follow Gerbil's `u` or `U`, and none for another letter.
constexpr size_t hex_width(char letter) {
  if (letter == 'u') return 4;
  return letter == 'U' ? 8 : 0;
}

// Decodes the text from `begin` to the closing quote at `end`. Gives the error, if there is one.
std::optional<Token> unescape(std::string_view text, size_t begin, size_t end, Dialect dialect,
                              std::string& out);

}  // namespace jird
