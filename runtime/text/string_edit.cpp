// The primitives that build, copy, change and compare strings.
#include <algorithm>

#include "runtime/data/list.h"
#include "runtime/data/range.h"
#include "runtime/prims.h"
#include "runtime/text/new_string.h"

#define JIRD_ROWS "runtime/prims/prelude/text.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

size_t char_bytes(bool wide) { return wide ? sizeof(uint32_t) : 1; }

// The two may overlap, and `to` is wide enough for the characters.
void copy_chars(Value to, size_t at, Value from, IndexRange range) {
  visit_chars(to, [&](auto target) {
    visit_chars(from, [&](auto all) {
      const auto source = range.of(all);
      if constexpr (sizeof target[0] == sizeof source[0]) {
        move_bytes(target.data() + at, source.data(), source.size_bytes());
      } else {
        std::ranges::copy(source, target.data() + at);
      }
    });
  });
}

// Readies a string to hold a character, or fails for lack of memory.
bool make_room_for(Vm* vm, Value string, uint32_t code) {
  if (code <= kMaxNarrowChar || is_wide(string)) return true;
  const std::span<const uint8_t> body = bytevector_bytes(string_body(string));
  if (!check_room(vm, body.size(), char_bytes(true))) return false;
  const Value wide = allocate_string(vm, body.size(), true);
  std::ranges::copy(body, wide_chars(wide).begin());
  jird_store(vm, jird_fields(string), string_body(wide));
  return true;
}

Value fill_chars(Vm* vm, Value string, Value fill, IndexRange range) {
  const uint32_t code = jird_char_code(fill);
  if (range.size() == 0) return JIRD_VOID;
  if (!make_room_for(vm, string, code)) return JIRD_FAILED;
  visit_chars(string, [&](auto chars) { std::ranges::fill(range.of(chars), code); });
  return JIRD_VOID;
}

// `separator` is a string, or #f.
[[gnu::noinline]] Value join(Vm* vm, Value strings, Value separator) {
  auto total = check_total_length(vm, strings, JIRD_STRING, "a string");
  if (!total) return JIRD_FAILED;
  const size_t gap = separator == JIRD_FALSE ? 0 : string_size(separator);
  bool wide = gap != 0 && is_wide(separator);
  for (Value rest = strings; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
    wide |= is_wide(JIRD_CAR(rest));
    if (rest != strings) *total += gap;
  }
  if (!check_room(vm, *total, char_bytes(wide))) return JIRD_FAILED;
  const Value joined = allocate_string(vm, *total, wide);
  size_t at = 0;
  const auto add = [&](Value part) {
    copy_chars(joined, at, part, {0, string_size(part)});
    at += string_size(part);
  };
  for (Value rest = strings; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
    if (gap != 0 && rest != strings) add(separator);
    add(JIRD_CAR(rest));
  }
  return joined;
}

[[gnu::noinline]] Value copy_wide_string(Vm* vm, Value string, IndexRange range) {
  const Value copy = allocate_string(vm, range.size(), true);
  copy_chars(copy, 0, string, range);
  return copy;
}

[[gnu::always_inline]] inline Value copy_range(Vm* vm, Value string, IndexRange range) {
  if (is_wide(string)) [[unlikely]]
    return copy_wide_string(vm, string, range);
  const Value* source = jird_fields(string_body(string));
  const Value copy = allocate_narrow_string(vm, range.size());
  Value* target = jird_fields(string_body(copy));
  // A body is padded to whole words, so a short prefix can be copied as one.
  if (range.start == 0 && range.size() - 1 < sizeof(Value)) {
    *target = *source;
  } else {
    move_bytes(target, reinterpret_cast<const char*>(source) + range.start, range.size());
  }
  return copy;
}

}  // namespace

Value copy_string(Vm* vm, Value string, IndexRange range) { return copy_range(vm, string, range); }

}  // namespace jird

using namespace jird;

Value jird_string_set(Vm* vm, Value string, Value index, Value c) {
  if (!make_room_for(vm, string, jird_char_code(c))) return JIRD_FAILED;
  visit_chars(string, [&](auto chars) { chars[to_size(index)] = jird_char_code(c); });
  return JIRD_VOID;
}

Value jird_filled_string(Vm* vm, Value length, Value fill) {
  const bool wide = jird_char_code(fill) > kMaxNarrowChar;
  if (!wide && to_size(length) - 1 < sizeof(Value)) {
    const Value string = allocate_narrow_string(vm, to_size(length));
    jird_fields(string_body(string))[0] = jird_char_code(fill) * uint64_t{0x0101010101010101};
    return string;
  }
  if (!check_room(vm, to_size(length), char_bytes(wide))) return JIRD_FAILED;
  const Value string = allocate_string(vm, to_size(length), wide);
  fill_chars(vm, string, fill, {0, to_size(length)});
  return string;
}

Value jird_substring(Vm* vm, Value string, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  return range ? copy_range(vm, string, *range) : JIRD_FAILED;
}

Value jird_string_copy_into(Vm* vm, Value to, Value at, Value from, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(from));
  if (!range || !check_target(vm, at, range->size(), string_size(to))) return JIRD_FAILED;
  if (is_wide(from) && !is_wide(to) && range->size() != 0 &&
      !make_room_for(vm, to, std::ranges::max(range->of(wide_chars(from))))) {
    return JIRD_FAILED;
  }
  copy_chars(to, to_size(at), from, *range);
  return JIRD_VOID;
}

Value jird_string_fill(Vm* vm, Value string, Value fill, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  return range ? fill_chars(vm, string, fill, *range) : JIRD_FAILED;
}

Value jird_join_strings(Vm* vm, Value strings) {
  size_t total = 0;
  for (Value rest = strings; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
    const Value part = JIRD_CAR(rest);
    if (!jird_is_kind(part, JIRD_STRING) || is_wide(part)) return join(vm, strings, JIRD_FALSE);
    total += string_size(part);
  }
  if (!check_room(vm, total, 1)) return JIRD_FAILED;
  const Value joined = allocate_narrow_string(vm, total);
  for_each_item(strings, [next = narrow_chars(joined).data()](Value part) mutable {
    const std::span<const uint8_t> chars = narrow_chars(part);
    move_bytes(next, chars.data(), chars.size());
    next += chars.size();
  });
  return joined;
}

Value jird_string_join(Vm* vm, Value strings, Value separator) {
  return join(vm, strings, separator);
}

Value jird_string_equal_to(Vm* vm, Value a, Value b) { return jird_boolean(strings_equal(a, b)); }
Value jird_string_order(Vm* vm, Value a, Value b) { return jird_fixnum(compare_strings(a, b)); }

Value jird_symbol_to_string(Vm* vm, Value symbol) {
  const Value name = symbol_name(symbol);
  return copy_range(vm, name, {0, string_size(name)});
}

Value jird_string_to_symbol(Vm* vm, Value string) { return intern_string(vm, string); }
