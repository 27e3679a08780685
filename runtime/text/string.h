// Scheme strings. A string points to its body, which is narrow (Latin-1) or wide (UTF-32), so that
// storing a character can widen it. A wide body may hold nothing but Latin-1.
#pragma once

#include <optional>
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

// Orders by code point, as memcmp does by byte.
int compare_strings(Value a, Value b);

// A narrow body is padded to whole words, so a short one is read sooner as those than by a call to
// the C library. This keeps the first `count` bytes of a word, where that is from 1 to 8.
inline uint64_t first_bytes(uint64_t word, size_t count) {
  return word & UINT64_MAX >> (64 - 8 * count);
}

inline bool strings_equal(Value a, Value b) {
  constexpr size_t kShort = 32;
  size_t size = string_size(a);
  if (size != string_size(b)) return false;
  if (size - 1 >= kShort || is_wide(a) || is_wide(b)) return compare_strings(a, b) == 0;
  const Value* left = jird_fields(string_body(a));
  const Value* right = jird_fields(string_body(b));
  for (; size > sizeof(Value); size -= sizeof(Value)) {
    if (*left++ != *right++) return false;
  }
  return first_bytes(*left ^ *right, size) == 0;
}

// The string's own bytes, if it is narrow and they are its UTF-8 too.
inline std::optional<std::string_view> ascii_text(Value string) {
  if (is_wide(string)) return std::nullopt;
  const Value* next = jird_fields(string_body(string));
  uint64_t all_bits = 0;
  size_t size = string_size(string);
#pragma clang loop unroll(disable) vectorize(disable)
  for (; size > sizeof(Value); size -= sizeof(Value)) all_bits |= *next++;
  if (size != 0) all_bits |= first_bytes(*next, size);
  if ((all_bits & 0x8080808080808080) != 0) return std::nullopt;
  return as_text(narrow_chars(string));
}

// Like memmove, with no call for a few bytes.
[[gnu::always_inline]] inline void move_bytes(void* to, const void* from, size_t size) {
  const auto both_ends = [&](auto first) {
    auto last = first;
    __builtin_memcpy(&first, from, sizeof first);
    __builtin_memcpy(&last, static_cast<const char*>(from) + size - sizeof last, sizeof last);
    __builtin_memcpy(to, &first, sizeof first);
    __builtin_memcpy(static_cast<char*>(to) + size - sizeof last, &last, sizeof last);
  };
  if (size > 16) {
    __builtin_memmove(to, from, size);
  } else if (size >= 8) {
    both_ends(uint64_t{});
  } else if (size >= 4) {
    both_ends(uint32_t{});
  } else if (size >= 2) {
    both_ends(uint16_t{});
  } else if (size == 1) {
    both_ends(uint8_t{});
  }
}

}  // namespace jird
