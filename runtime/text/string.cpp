#include "runtime/text/string.h"

#include <algorithm>
#include <cstring>

#include "runtime/text/new_string.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

constexpr size_t kStringWords = 2;

// How many characters from `start` on can be copied into UTF-8 as they are.
size_t plain_run(Value string, size_t start, size_t end) {
  if (is_wide(string)) return 0;
  return ascii_prefix_size(as_text(narrow_chars(string).subspan(start, end - start)));
}

template <typename A, typename B>
int compare_chars(std::span<A> a, std::span<B> b) {
  const size_t common = std::min(a.size(), b.size());
  if constexpr (sizeof(A) == 1 && sizeof(B) == 1) {
    // Most strings differ early.
    if (common != 0) {
      const size_t count = std::min(common, sizeof(Value));
      const uint64_t left = first_bytes(*reinterpret_cast<const Value*>(a.data()), count);
      const uint64_t right = first_bytes(*reinterpret_cast<const Value*>(b.data()), count);
      if (left != right) return __builtin_bswap64(left) < __builtin_bswap64(right) ? -1 : 1;
    }
    if (common > sizeof(Value)) {
      if (const int order = std::memcmp(a.data(), b.data(), common); order != 0) return order;
    }
  } else {
    for (size_t i = 0; i < common; ++i) {
      if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
    }
  }
  return (a.size() > common ? 1 : 0) - (b.size() > common ? 1 : 0);
}

}  // namespace

Value allocate_string(Vm* vm, size_t length, bool wide) {
  const Value body = allocate_bytes_inline(vm, wide ? JIRD_WIDE_CHARS : JIRD_NARROW_CHARS,
                                           wide ? length * sizeof(uint32_t) : length);
  Value* words = allocate_inline(vm, kStringWords);
  words[0] = JIRD_HEADER(JIRD_STRING, length);
  words[1] = body;
  return tagged(words, JIRD_TAG_OBJECT);
}

Value make_narrow_string(Vm* vm, std::string_view latin1) {
  const Value string = allocate_narrow_string(vm, latin1.size());
  move_bytes(narrow_chars(string).data(), latin1.data(), latin1.size());
  return string;
}

Value make_string(Vm* vm, std::string_view utf8) {
  if (is_ascii(utf8)) return make_narrow_string(vm, utf8);
  return build_string(vm, [&](auto emit) { decode_each(utf8, emit); });
}

size_t string_utf8_size(Value string, size_t start, size_t end) {
  const size_t plain = plain_run(string, start, end);
  return visit_chars(string, [&](auto chars) {
    size_t size = plain;
    for (size_t i = start + plain; i < end; ++i) size += utf8_size(chars[i]);
    return size;
  });
}

void encode_string(Value string, size_t start, size_t end, char* out) {
  const size_t plain = plain_run(string, start, end);
  std::memcpy(out, jird_bytes(string_body(string)) + start, plain);
  out += plain;
  visit_chars(string, [&](auto chars) {
    for (size_t i = start + plain; i < end; ++i) out += encode_utf8(chars[i], out);
  });
}

std::string string_to_utf8(Value string) {
  if (const auto plain = ascii_text(string)) return std::string(*plain);
  std::string text(string_utf8_size(string, 0, string_size(string)), '\0');
  encode_string(string, 0, string_size(string), text.data());
  return text;
}

int compare_strings(Value a, Value b) {
  return visit_chars(a, [&](auto left) {
    return visit_chars(b, [&](auto right) { return compare_chars(left, right); });
  });
}

}  // namespace jird
