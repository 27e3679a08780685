// The spellings that the lexer and the printer must agree on.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/abi/value.h"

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

// Gerbil reads these too, and prints the first two.
inline constexpr std::array<NamedChar, 7> kGerbilChars{{
    {"vtab", '\v'},
    {"page", '\f'},
    {"nul", 0},
    {"esc", 0x1B},
    {"linefeed", '\n'},
    {"altmode", 0x1B},
    {"rubout", 0x7F},
}};

struct NamedConstant {
  std::string_view name;
  jird_value value;
};

inline constexpr std::array<NamedConstant, 10> kNamedConstants{{
    {"#!void", JIRD_VOID},
    {"#!eof", JIRD_EOF},
    {"#!key", JIRD_KEY_MARKER},
    {"#!optional", JIRD_OPTIONAL_MARKER},
    {"#!rest", JIRD_REST_MARKER},
    {"#!unbound", JIRD_UNBOUND},
    {"#!absent", JIRD_ABSENT},
    {"#!default", JIRD_ABSENT},
    {"#!unused", JIRD_UNUSED},
    {"#!deleted", JIRD_DELETED},
}};

// What stands for a list of a symbol and a datum. Only Gerbil has those that start with #.
struct Abbreviation {
  std::string_view prefix;
  std::string_view symbol;
};

inline constexpr std::array<Abbreviation, 8> kAbbreviations{{
    {"'", "quote"},
    {"`", "quasiquote"},
    {",@", "unquote-splicing"},
    {",", "unquote"},
    {"#'", "syntax"},
    {"#`", "quasisyntax"},
    {"#,@", "unsyntax-splicing"},
    {"#,", "unsyntax"},
}};

// The heads of the lists that Gerbil's [...] and {...} stand for.
inline constexpr std::string_view kBracketHead = "@list";
inline constexpr std::string_view kBraceHead = "@method";

inline constexpr std::string_view kUninternedPrefix = "#:";

// After a backslash, each letter stands for the control character at its index.
inline constexpr std::string_view kEscapeLetters = "abtnr";
inline constexpr std::string_view kGerbilEscapeLetters = "abtnrvf";
inline constexpr std::string_view kEscapedControls = "\a\b\t\n\r\v\f";

// `opener` is the last character of a token that opens a list or a vector.
constexpr char closer_of(char opener) {
  if (opener == '(') return ')';
  return opener == '[' ? ']' : '}';
}

constexpr std::string_view bracket_name(char bracket) {
  if (bracket == '(' || bracket == ')') return "parenthesis";
  return bracket == '[' || bracket == ']' ? "bracket" : "brace";
}

inline constexpr std::array<bool, 256> kDelimiters = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view(" \t\n\v\f\r()[]{}\";|'`,")) table[c] = true;
  return table;
}();

constexpr bool is_delimiter(char c) { return kDelimiters[static_cast<uint8_t>(c)]; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// For a number without a prefix.
constexpr bool may_start_number(char c) { return is_digit(c) || c == '+' || c == '-' || c == '.'; }

constexpr char ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
}

constexpr bool matches_in_any_case(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {}, ascii_lower);
}

}  // namespace jird
