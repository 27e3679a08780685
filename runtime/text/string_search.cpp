// The primitives that search strings, and split them.
#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "runtime/data/list.h"
#include "runtime/data/range.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/text.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// The first index of a character in a range, or the range's end.
size_t find_char(Value string, uint32_t code, IndexRange range) {
  if (is_wide(string)) {
    const auto chars = range.of(wide_chars(string));
    return range.start + (std::ranges::find(chars, code) - chars.begin());
  }
  if (code > kMaxNarrowChar) return range.end;
  const size_t found = as_text(range.of(narrow_chars(string))).find(static_cast<char>(code));
  return range.start + std::min(found, range.size());
}

// Takes linear time, as memmem does. A match must start at a whole character.
template <typename Char>
std::optional<size_t> find_run(std::span<Char> text, std::span<Char> wanted) {
  const auto* first = reinterpret_cast<const char*>(text.data());
  for (size_t from = 0;;) {
    const auto* found = static_cast<const char*>(
        memmem(first + from, text.size_bytes() - from, wanted.data(), wanted.size_bytes()));
    if (found == nullptr) return std::nullopt;
    from = found - first;
    if (from % sizeof(Char) == 0) return from / sizeof(Char);
    from += sizeof(Char) - from % sizeof(Char);
  }
}

template <typename Char, typename Other>
std::optional<size_t> find_run(std::span<Char> text, std::span<Other> wanted) {
  std::vector<Char> converted(wanted.begin(), wanted.end());
  if (!std::ranges::equal(converted, wanted)) return std::nullopt;
  return find_run(text, std::span(converted));
}

template <typename Measure>
Value compare_ends(Value a, Value b, Measure measure) {
  return from_size(visit_chars(a, [&](auto left) {
    return visit_chars(b, [&](auto right) { return measure(left, right); });
  }));
}

}  // namespace

Value jird_string_index(Vm* vm, Value string, Value c, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range) return JIRD_FAILED;
  const size_t found = find_char(string, jird_char_code(c), *range);
  return found == range->end ? JIRD_FALSE : from_size(found);
}

Value jird_string_last_index(Vm* vm, Value string, Value c, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range) return JIRD_FAILED;
  return visit_chars(string, [&](auto chars) {
    for (size_t i = range->end; i-- > range->start;) {
      if (chars[i] == jird_char_code(c)) return from_size(i);
    }
    return JIRD_FALSE;
  });
}

Value jird_string_search(Vm* vm, Value string, Value part, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range) return JIRD_FAILED;
  if (string_size(part) == 0) return start;
  const auto found = visit_chars(string, [&](auto text) {
    return visit_chars(part, [&](auto wanted) { return find_run(range->of(text), wanted); });
  });
  return found ? from_size(range->start + *found) : JIRD_FALSE;
}

Value jird_common_prefix(Vm* vm, Value a, Value b) {
  return compare_ends(a, b,
                      [](auto x, auto y) { return std::ranges::mismatch(x, y).in1 - x.begin(); });
}

Value jird_common_suffix(Vm* vm, Value a, Value b) {
  return compare_ends(a, b, [](auto x, auto y) {
    return std::mismatch(x.rbegin(), x.rend(), y.rbegin(), y.rend()).first - x.rbegin();
  });
}

Value jird_string_split(Vm* vm, Value string, Value separator) {
  // A part takes several words, so the list may be much larger than the string.
  constexpr size_t kPartBytes = 6 * sizeof(Value);
  const uint32_t code = jird_char_code(separator);
  const size_t count =
      visit_chars(string, [&](auto chars) { return std::ranges::count(chars, code); });
  if (!check_room(vm, count, kPartBytes)) return JIRD_FAILED;
  ListBuilder parts(vm);
  for (size_t start = 0; start < string_size(string);) {
    const size_t end = find_char(string, code, {start, string_size(string)});
    parts.add(copy_string(vm, string, {start, end}));
    start = end + 1;
  }
  return parts.finish();
}
