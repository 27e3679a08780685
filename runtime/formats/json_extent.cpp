// Finds where a JSON value ends, so that a stream is read no further. The parser finds the faults.
#include <algorithm>
#include <cstdint>
#include <string_view>

#include "runtime/formats/json.h"
#include "runtime/io/port_view.h"

#define JIRD_ROWS "runtime/prims/prelude/formats.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// A state is a mode, plus `kLevel` for each open bracket.
enum Mode : uint8_t { kBetween, kInString, kInEscape, kInWord, kLevel };
constexpr int64_t kEndsWithThis = -1;
constexpr int64_t kEndsBeforeThis = -2;
constexpr int kStateBits = 16;
static_assert(kLevel * (kMaxJsonDepth + 1) < size_t{1} << kStateBits);

bool is_in_word(uint32_t c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c == 'E' || c == '.' || c == '+' ||
         c == '-';
}

[[gnu::always_inline]] inline int64_t step(int64_t state, uint32_t c) {
  const int64_t levels = state & -int64_t{kLevel};
  switch (state - levels) {
    case kInString:
      if (c == '"') return levels == 0 ? kEndsWithThis : levels;
      return c == '\\' ? levels + kInEscape : state;
    case kInEscape:
      return levels + kInString;
    case kInWord:
      return is_in_word(c) ? state : kEndsBeforeThis;
    default:
      if (c == '"') return levels + kInString;
      if (c == '[' || c == '{') {
        return levels == int64_t{kLevel * kMaxJsonDepth} ? kEndsWithThis : levels + kLevel;
      }
      if (c == ']' || c == '}') return levels <= kLevel ? kEndsWithThis : levels - kLevel;
      return levels != 0 || is_json_space(c) ? state : int64_t{kInWord};
  }
}

}  // namespace

Value jird_json_step(Vm* /*vm*/, Value state, Value code) {
  return jird_fixnum(step(jird_fixnum_value(state), to_size(code)));
}

// The progress is a state, below the count of the bytes that led to it.
Value jird_take_json(Vm* vm, Value object, Value progress, Value limit) {
  const PortView port(object);
  if (!port.is_open_for(JIRD_TEXT_INPUT) && !port.is_open_for(JIRD_BINARY_INPUT)) {
    return port.fail_not_open_for(vm, JIRD_TEXT_INPUT);
  }
  const std::string_view text = port.unread().substr(0, to_size(limit) + 1);
  size_t size = std::min(to_size(progress) >> kStateBits, text.size());
  int64_t state = jird_fixnum_value(progress) & ((1 << kStateBits) - 1);
  while (state >= 0 && size < text.size()) state = step(state, static_cast<uint8_t>(text[size++]));
  if (state >= 0 && size <= to_size(limit) && !port.has(PortView::kAtEnd)) {
    return from_size(size << kStateBits | state);
  }
  if (state == kEndsBeforeThis) --size;
  port.advance(size);
  return copy_to_bytevector(vm, text.substr(0, size));
}
