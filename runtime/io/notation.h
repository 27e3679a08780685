// The spellings that the lexer and the printer must agree on.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace jird {

struct NamedChar {
  std::string_view name;
  uint32_t code;
};

inline constexpr std::array<NamedChar, 9> kNamedChars{{
    {"alarm", '\a'},
    {"backspace", '\b'},
    {"delete", 0x7F},
    {"escape", 0x1B},
    {"newline", '\n'},
    {"null", 0},
    {"return", '\r'},
    {"space", ' '},
    {"tab", '\t'},
}};

// After a backslash, each letter stands for the control character at its index.
inline constexpr std::string_view kEscapeLetters = "abtnr";
inline constexpr std::string_view kEscapedControls = "\a\b\t\n\r";

inline constexpr std::array<bool, 256> kDelimiters = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\n\v\f\r()[]{}\";|'`,")) table[c] = true;
  return table;
}();

constexpr bool is_delimiter(char c) { return kDelimiters[static_cast<uint8_t>(c)]; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_control(uint32_t code) { return code < ' ' || (code >= 0x7F && code < 0xA0); }

// For a number without a prefix.
constexpr bool may_start_number(char c) { return is_digit(c) || c == '+' || c == '-' || c == '.'; }

constexpr char ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
}

constexpr bool matches_in_any_case(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {}, ascii_lower);
}

}  // namespace jird
