// The primitives that change the case of strings, or ignore it.
#include <algorithm>
#include <span>

#include "runtime/data/range.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

constexpr uint32_t kCapitalSigma = 0x3A3;
constexpr uint32_t kFinalSigma = 0x3C2;

// Whether the nearest character in a direction, leaving aside marks and the like, has a case.
bool has_cased_neighbour(Value string, size_t index, ptrdiff_t direction) {
  for (index += direction; index < string_size(string); index += direction) {
    const uint32_t code = string_char(string, index);
    if (!is_case_ignorable(code)) return is_cased(code);
  }
  return false;
}

MappedChars upcase_at(Value string, size_t index) {
  return upcase_fully(string_char(string, index));
}
MappedChars fold_at(Value string, size_t index) { return fold_fully(string_char(string, index)); }

MappedChars downcase_at(Value string, size_t index) {
  const uint32_t code = string_char(string, index);
  if (code == kCapitalSigma && has_cased_neighbour(string, index, -1) &&
      !has_cased_neighbour(string, index, 1)) {
    return {{kFinalSigma}, 1};
  }
  return downcase_fully(code);
}

template <uint32_t (*MapAscii)(uint32_t), const CommonCases& Common,
          MappedChars (*MapAt)(Value, size_t)>
Value map_case(Vm* vm, Value string) {
  const size_t length = string_size(string);
  if (ascii_text(string)) {
    const Value mapped = allocate_string(vm, length, false);
    std::ranges::transform(narrow_chars(string), narrow_chars(mapped).data(),
                           [](uint8_t code) { return static_cast<uint8_t>(MapAscii(code)); });
    return mapped;
  }
  if (!check_room(vm, length, sizeof(uint32_t))) return JIRD_FAILED;
  // Few characters map to several, so a wide string gets one try at keeping its length.
  if (is_wide(string)) {
    const Value mapped = allocate_string(vm, length, true);
    size_t done = 0;
    const std::span<uint32_t> out = wide_chars(mapped);
    for (const uint32_t code : wide_chars(string)) {
      if (code < Common.size() && code != kCapitalSigma && Common[code] != 0) {
        out[done++] = Common[code];
        continue;
      }
      const MappedChars chars = MapAt(string, done);
      if (chars.size != 1) break;
      out[done++] = chars.codes[0];
    }
    if (done == length) return mapped;
  }
  return build_string(vm, [&](auto emit) {
    for (size_t i = 0; i < length; ++i) {
      if (const uint32_t code = string_char(string, i); code <= kMaxAscii) {
        emit(MapAscii(code));
      } else {
        for (const uint32_t mapped : MapAt(string, i)) emit(mapped);
      }
    }
  });
}

// Gives the characters of a string's folding one at a time.
class FoldedChars {
 public:
  static constexpr int64_t kEnd = -1;

  explicit FoldedChars(Value string) : string_(string) {}

  int64_t next() {
    if (taken_ < pending_.size) return pending_.codes[taken_++];
    if (index_ == string_size(string_)) return kEnd;
    const uint32_t code = string_char(string_, index_++);
    if (code <= kMaxAscii) return jird_ascii_lower(code);
    pending_ = fold_fully(code);
    taken_ = 1;
    return pending_.codes[0];
  }

 private:
  Value string_;
  size_t index_ = 0;
  MappedChars pending_{};
  size_t taken_ = 0;
};

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_string_upcase(Vm* vm, Value string) {
  return map_case<jird_ascii_upper, kCommonUpper, upcase_at>(vm, string);
}
Value jird_string_downcase(Vm* vm, Value string) {
  return map_case<jird_ascii_lower, kCommonLower, downcase_at>(vm, string);
}
Value jird_string_foldcase(Vm* vm, Value string) {
  return map_case<jird_ascii_lower, kCommonFold, fold_at>(vm, string);
}

Value jird_folded_string_order(Vm* vm, Value a, Value b) {
  FoldedChars left(a);
  FoldedChars right(b);
  while (true) {
    const int64_t code = left.next();
    const int64_t order = code - right.next();
    if (order != 0 || code == FoldedChars::kEnd) return jird_fixnum(order);
  }
}
