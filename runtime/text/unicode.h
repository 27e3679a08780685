// Character classes and case mappings, from the Unicode Character Database. None depends on a
// language. Each function links only the tables that it reads.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace jird {

bool is_alphabetic(uint32_t code);
bool is_whitespace(uint32_t code);
bool is_upper_case(uint32_t code);
bool is_lower_case(uint32_t code);
// The two properties that decide whether a sigma ends a word.
bool is_cased(uint32_t code);
bool is_case_ignorable(uint32_t code);

// stdlib/gerbil/core/char-sets.ss knows their numbers.
enum class UnicodeSet : uint8_t {
  Lowercase,
  Uppercase,
  Titlecase,
  Alphabetic,
  Digit,
  Graphic,  // letters, marks, numbers, punctuation and symbols
  Whitespace,
  Punctuation,
  Symbol,
  Space,
};
// In order, each code at which membership changes.
std::span<const uint32_t> changes_of(UnicodeSet set);

// The value of a decimal digit in any script, or -1.
int decimal_digit_value(uint32_t code);

// The simple mappings, from one character to one.
uint32_t upcase_char(uint32_t code);
uint32_t downcase_char(uint32_t code);
uint32_t fold_char(uint32_t code);

struct MappedChars {
  std::array<uint32_t, 3> codes;
  uint32_t size;

  [[nodiscard]] const uint32_t* begin() const { return codes.data(); }
  [[nodiscard]] const uint32_t* end() const { return codes.data() + size; }
};

// The full mappings, which may give several characters. They see no context, so a capital sigma
// never becomes a final one.
MappedChars upcase_fully(uint32_t code);
MappedChars downcase_fully(uint32_t code);
MappedChars fold_fully(uint32_t code);

// Those of Latin, Greek and Cyrillic, by code. One that needs a search has 0.
using CommonCases = std::array<uint16_t, 0x530>;
extern const CommonCases kCommonUpper;
extern const CommonCases kCommonLower;
extern const CommonCases kCommonFold;

// Full case folding, from UTF-8 to UTF-8.
std::string fold_text(std::string_view text);

}  // namespace jird
