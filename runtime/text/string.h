// Scheme strings. A string points to its body, which is narrow (Latin-1) or wide (UTF-32), so that
// storing a character can widen it. A wide body may hold nothing but Latin-1.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/data/range.h"
#include "runtime/runtime.h"

namespace jird {

constexpr uint32_t kMaxNarrowChar = 0xFF;

inline size_t string_size(Value string) { return jird_length_of(string); }
inline Value string_body(Value string) { return jird_fields(string)[0]; }
inline bool is_wide(Value string) { return jird_kind_of(string_body(string)) == JIRD_WIDE_CHARS; }

// Each takes a string of that width.
inline std::span<uint8_t> narrow_chars(Value string) {
  return {jird_bytes(string_body(string)), string_size(string)};
}
inline std::span<uint32_t> wide_chars(Value string) {
  return {reinterpret_cast<uint32_t*>(jird_bytes(string_body(string))), string_size(string)};
}

// Calls `visit` with a std::span<uint8_t> or a std::span<uint32_t>.
template <typename Visit>
auto visit_chars(Value string, Visit visit) {
  return is_wide(string) ? visit(wide_chars(string)) : visit(narrow_chars(string));
}

inline uint32_t string_char(Value string, size_t index) {
  return is_wide(string) ? wide_chars(string)[index] : narrow_chars(string)[index];
}

inline std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The characters are uninitialized.
Value allocate_string(Vm* vm, size_t length, bool wide);
// Ill-formed bytes become U+FFFD. The string is narrow if it can be.
Value make_string(Vm* vm, std::string_view utf8);
// The characters are the bytes of `latin1`.
Value make_narrow_string(Vm* vm, std::string_view latin1);
Value copy_string(Vm* vm, Value string, IndexRange range);

// A string, narrow if it can be, of the codes that `produce` passes to its argument. `produce` runs
// twice: to measure, and to fill.
template <typename Produce>
Value build_string(Vm* vm, Produce produce) {
  size_t length = 0;
  uint32_t all_bits = 0;
  produce([&](uint32_t code) {
    ++length;
    all_bits |= code;
  });
  const Value string = allocate_string(vm, length, all_bits > kMaxNarrowChar);
  visit_chars(string, [&](auto chars) {
    auto next = chars.begin();
    produce([&](uint32_t code) { *next++ = code; });
  });
  return string;
}

std::string string_to_utf8(Value string);
// The size in UTF-8 of the characters from `start` up to `end`.
size_t string_utf8_size(Value string, size_t start, size_t end);
// Writes those characters as UTF-8.
void encode_string(Value string, size_t start, size_t end, char* out);

bool strings_equal(Value a, Value b);
// Orders by code point, as memcmp does by byte.
int compare_strings(Value a, Value b);

}  // namespace jird
