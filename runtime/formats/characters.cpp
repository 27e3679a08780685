// The primitives of :std/text/utf8, :std/stxutil and sets of characters.
#include <algorithm>
#include <span>
#include <string_view>

#include "runtime/state.h"
#include "runtime/text/string.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/formats.def"
#include "runtime/prim_bodies.h"

using namespace jird;

Value jird_encoded_size(Vm* vm, Value string, Value start, Value end) {
  const auto range = check_range(vm, start, end, string_size(string));
  return range ? from_size(string_utf8_size(string, range->start, range->end)) : JIRD_FAILED;
}

Value jird_decode_leniently(Vm* vm, Value bytevector, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_length_of(bytevector));
  if (!range || !check_room(vm, range->size(), 1)) return JIRD_FAILED;
  const std::string_view text = as_text(range->of(bytevector_bytes(bytevector)));
  for (size_t size = 1; size < kMaxUtf8Bytes && size <= text.size(); ++size) {
    if (decode_utf8(text.substr(text.size() - size)).status == Utf8Status::Truncated) {
      return fail(vm, "an incomplete character at index", {from_size(range->end - size)},
                  ErrorKind::User);
    }
  }
  return make_string(vm, text);
}

Value jird_unicode_set(Vm* vm, Value number) {
  const std::span<const uint32_t> changes = changes_of(static_cast<UnicodeSet>(to_size(number)));
  const Value vector = allocate_vector(vm, changes.size());
  std::ranges::transform(changes, jird_vector_items(vector), from_size);
  return vector;
}

Value jird_existing_name(Vm* vm, Value string, Value is_keyword) {
  return state_of(vm).symbols.existing(vm, string_to_utf8(string),
                                       is_keyword == JIRD_TRUE ? JIRD_KEYWORD : JIRD_SYMBOL);
}
