// What the reader and the writer of JSON share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jird {

// Both recurse, so this also bounds their use of the C stack.
constexpr size_t kMaxJsonDepth = 4096;

enum JsonOption : uint8_t { kSymbolKeys = 1, kArraysAsVectors = 2 };

// The letter after a backslash, and at the same index the character that it stands for.
constexpr std::string_view kJsonEscapeLetters = "\"\\/bfnrt";
constexpr std::string_view kJsonEscaped = "\"\\/\b\f\n\r\t";

constexpr bool is_json_space(uint32_t c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

}  // namespace jird
