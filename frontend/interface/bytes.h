// Numbers and text as bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace jird::interface {

struct ByteWriter {
  std::string bytes;

  // Seven bits to a byte, lowest first.
  template <typename Number>
  void number(Number given) {
    auto rest = static_cast<uint64_t>(given);
    for (; rest >= 0x80; rest >>= 7) bytes.push_back(static_cast<char>(rest | 0x80));
    bytes.push_back(static_cast<char>(rest));
  }
  template <typename Word>
  void fixed(Word word) {
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  void text(std::string_view text) {
    number(text.size());
    bytes.append(text);
  }
};

// It trusts its input, whose checksum was verified.
struct ByteReader {
  const char* next;

  template <typename Number = uint32_t>
  Number number() {
    uint64_t result = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<uint8_t>(*next++);
      result |= static_cast<uint64_t>(byte & 0x7F) << shift;
      if (byte < 0x80) return static_cast<Number>(result);
    }
  }
  template <typename Word>
  Word fixed() {
    Word word;
    std::memcpy(&word, take(sizeof word), sizeof word);
    return word;
  }
  std::string_view text() {
    const auto size = number<size_t>();
    return {take(size), size};
  }
  // Skips a text, and gives a reader of it.
  ByteReader part() { return {take(number<size_t>())}; }
  const char* take(size_t size) {
    next += size;
    return next - size;
  }
};

}  // namespace jird::interface
