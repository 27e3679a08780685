// The primitives that turn strings into lists, vectors and UTF-8, and back.
#include <algorithm>

#include "runtime/data/list.h"
#include "runtime/data/range.h"
#include "runtime/prims.h"
#include "runtime/text/new_string.h"
#include "runtime/text/utf8.h"

using namespace jird;

Value jird_list_to_string(Vm* vm, Value list) {
  ListWalk walk(list);
  uint32_t all_bits = 0;
  const auto is_stray = [&](Value item) {
    all_bits |= jird_char_code(item);
    return !jird_is_char(item);
  };
  if (walk.find(is_stray)) return fail_expected(vm, "a character", walk.item());
  if (walk.rest() != JIRD_NULL) return fail_improper_list(vm, list);
  const Value string = all_bits > kMaxNarrowChar ? allocate_string(vm, walk.count(), true)
                                                 : allocate_narrow_string(vm, walk.count());
  visit_chars(string, [&](auto chars) {
    for_each_item(list, [next = chars.data()](Value c) mutable { *next++ = jird_char_code(c); });
  });
  return string;
}

Value jird_string_to_list(Vm* vm, Value string, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range || !check_room(vm, range->size(), kPairBytes)) return JIRD_FAILED;
  return visit_chars(string, [&](auto chars) {
    ListBuilder list(vm);
    for (const uint32_t code : range->of(chars)) list.add(jird_char(code));
    return list.finish();
  });
}

Value jird_vector_to_string(Vm* vm, Value vector, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_vector_size(vector));
  if (!range) return JIRD_FAILED;
  const std::span<Value> items = range->of(vector_items(vector));
  const auto stray = std::ranges::find_if_not(items, jird_is_char);
  if (stray != items.end()) return fail_expected(vm, "a character", *stray);
  return build_string(vm, [&](auto emit) {
    for (const Value c : items) emit(jird_char_code(c));
  });
}

Value jird_string_to_vector(Vm* vm, Value string, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range || !check_room(vm, range->size(), sizeof(Value))) return JIRD_FAILED;
  const Value vector = allocate_vector(vm, range->size());
  visit_chars(string, [&](auto chars) {
    std::ranges::transform(range->of(chars), jird_vector_items(vector), jird_char);
  });
  return vector;
}

Value jird_utf8_to_string(Vm* vm, Value bytevector, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_length_of(bytevector));
  if (!range) return JIRD_FAILED;
  const std::string_view text = as_text(range->of(bytevector_bytes(bytevector)));
  if (is_ascii(text)) return make_narrow_string(vm, text);
  const size_t valid = valid_utf8_prefix_size(text);
  if (valid != text.size()) {
    return fail(vm, "ill-formed UTF-8 at index", {from_size(range->start + valid)});
  }
  return check_room(vm, text.size(), sizeof(uint32_t)) ? make_string(vm, text) : JIRD_FAILED;
}

Value jird_string_to_bytevector(Vm* vm, Value string, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  if (!range) return JIRD_FAILED;
  const size_t size = string_utf8_size(string, range->start, range->end);
  if (!check_room(vm, size, 1)) return JIRD_FAILED;
  const Value bytevector = allocate_bytes(vm, JIRD_BYTEVECTOR, size);
  encode_string(string, range->start, range->end, reinterpret_cast<char*>(jird_bytes(bytevector)));
  return bytevector;
}
