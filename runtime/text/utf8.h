// UTF-8: the encoding of source files, ports and symbol names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace jird {

constexpr uint32_t kMaxAscii = 0x7F;
constexpr uint32_t kMaxCodePoint = 0x10FFFF;
constexpr uint32_t kReplacementChar = 0xFFFD;
constexpr size_t kMaxUtf8Bytes = 4;

// Whether a number is the code of a character. Surrogates are not.
constexpr bool is_scalar_value(uint64_t code) {
  return code < 0xD800 || (code > 0xDFFF && code <= kMaxCodePoint);
}

constexpr bool is_control(uint32_t code) { return code < ' ' || (code >= 0x7F && code < 0xA0); }

// Whether a byte is not the first of its character.
constexpr bool is_continuation_byte(char byte) { return (byte & 0xC0) == 0x80; }
// Of well-formed text.
size_t count_chars(std::string_view text);

constexpr size_t utf8_size(uint32_t code) {
  return 1 + (code > kMaxAscii ? 1 : 0) + (code > 0x7FF ? 1 : 0) + (code > 0xFFFF ? 1 : 0);
}

// Writes a scalar value, and returns how many bytes that took.
inline size_t encode_utf8(uint32_t code, char* out) {
  if (code <= kMaxAscii) {
    *out = static_cast<char>(code);
    return 1;
  }
  if (code <= 0x7FF) {
    out[0] = static_cast<char>(0xC0 | code >> 6);
    out[1] = static_cast<char>(0x80 | (code & 0x3F));
    return 2;
  }
  const size_t size = utf8_size(code);
  for (size_t i = size - 1; i > 0; --i, code >>= 6)
    out[i] = static_cast<char>(0x80 | (code & 0x3F));
  *out = static_cast<char>(0xF00 >> size | code);
  return size;
}

void append_utf8(std::string& text, uint32_t code);

enum class Utf8Status : uint8_t {
  Valid,
  Invalid,
  Truncated,  // the text ends inside a sequence, which more bytes might complete
};

// Unless it is valid, `code` is U+FFFD, and `size` covers the bytes that it replaces.
struct DecodedChar {
  uint32_t code;
  uint8_t size;  // at least 1
  Utf8Status status;
};

DecodedChar decode_utf8_sequence(std::string_view text);

// The first character of `text`, which is not empty.
inline DecodedChar decode_utf8(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  if (first <= kMaxAscii) return {first, 1, Utf8Status::Valid};
  // Most alphabets take two bytes, and are spared the call.
  if (first >= 0xC2 && first < 0xE0 && text.size() > 1 && is_continuation_byte(text[1])) {
    return {(first & 0x1FU) << 6 | (text[1] & 0x3FU), 2, Utf8Status::Valid};
  }
  return decode_utf8_sequence(text);
}

// Calls `consume` with the code of each character.
template <typename Consume>
void decode_each(std::string_view text, Consume consume) {
  while (!text.empty()) {
    const DecodedChar decoded = decode_utf8(text);
    consume(decoded.code);
    text.remove_prefix(decoded.size);
  }
}

// How many bytes at the start of `text` are ASCII.
size_t ascii_prefix_size(std::string_view text);
// How many bytes at the start of `text` are well-formed.
size_t valid_utf8_prefix_size(std::string_view text);

inline bool is_ascii(std::string_view text) { return ascii_prefix_size(text) == text.size(); }
inline bool is_valid_utf8(std::string_view text) {
  return valid_utf8_prefix_size(text) == text.size();
}

}  // namespace jird
