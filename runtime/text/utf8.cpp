#include "runtime/text/utf8.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace jird {

size_t count_chars(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation_byte);
}

void append_utf8(std::string& text, uint32_t code) {
  std::array<char, kMaxUtf8Bytes> bytes{};
  text.append(bytes.data(), encode_utf8(code, bytes.data()));
}

DecodedChar decode_utf8_sequence(std::string_view text) {
  const auto first = static_cast<uint8_t>(text[0]);
  if (first < 0xC2 || first > 0xF4) return {kReplacementChar, 1, Utf8Status::Invalid};
  const uint8_t size = 2 + (first >= 0xE0 ? 1 : 0) + (first >= 0xF0 ? 1 : 0);

  // The second byte's range rules out overlong forms, surrogates and codes past the last.
  uint8_t low = 0x80;
  uint8_t high = 0xBF;
  if (first == 0xE0) low = 0xA0;
  if (first == 0xF0) low = 0x90;
  if (first == 0xED) high = 0x9F;
  if (first == 0xF4) high = 0x8F;

  uint32_t code = first & 0x7FU >> size;
  for (uint8_t i = 1; i < size; ++i, low = 0x80, high = 0xBF) {
    if (i == text.size()) return {kReplacementChar, i, Utf8Status::Truncated};
    const auto byte = static_cast<uint8_t>(text[i]);
    if (byte < low || byte > high) return {kReplacementChar, i, Utf8Status::Invalid};
    code = code << 6 | (byte & 0x3F);
  }
  return {code, size, Utf8Status::Valid};
}

size_t ascii_prefix_size(std::string_view text) {
  size_t size = 0;
  for (uint64_t word = 0; size + sizeof word <= text.size(); size += sizeof word) {
    std::memcpy(&word, text.data() + size, sizeof word);
    if ((word & 0x8080808080808080) != 0) break;
  }
  while (size < text.size() && static_cast<uint8_t>(text[size]) <= kMaxAscii) ++size;
  return size;
}

size_t valid_utf8_prefix_size(std::string_view text) {
  std::string_view rest = text;
  while (!rest.empty()) {
    if (static_cast<uint8_t>(rest[0]) <= kMaxAscii) {
      rest.remove_prefix(ascii_prefix_size(rest));
      continue;
    }
    const DecodedChar decoded = decode_utf8(rest);
    if (decoded.status != Utf8Status::Valid) break;
    rest.remove_prefix(decoded.size);
  }
  return text.size() - rest.size();
}

}  // namespace jird
