// The sizes and ranges that procedures on vectors, bytevectors and strings take. A check that does
// not pass leaves its error in the machine, and the primitive must return JIRD_FAILED.
#pragma once

#include <optional>
#include <span>

#include "runtime/runtime.h"

namespace jird {

inline std::span<Value> vector_items(Value vector) {
  return {jird_vector_items(vector), jird_vector_size(vector)};
}
inline std::span<uint8_t> bytevector_bytes(Value bytevector) {
  return {jird_bytes(bytevector), jird_length_of(bytevector)};
}

// Takes a fixnum that is not negative.
inline size_t to_size(Value natural) { return static_cast<size_t>(jird_fixnum_value(natural)); }
inline Value from_size(size_t size) { return jird_fixnum(static_cast<int64_t>(size)); }

struct IndexRange {
  size_t start;
  size_t end;

  [[nodiscard]] size_t size() const { return end - start; }
  template <typename Item>
  [[nodiscard]] std::span<Item> of(std::span<Item> items) const {
    return items.subspan(start, size());
  }
};

[[gnu::cold]] void fail_index(Vm* vm, Value index, int64_t length);
[[gnu::cold]] void fail_range(Vm* vm, Value start, Value end, size_t length);
[[gnu::cold]] void fail_target(Vm* vm, Value at, size_t count, size_t length);

// `start` and `end` are naturals.
inline std::optional<IndexRange> check_range(Vm* vm, Value start, Value end, size_t length) {
  if (start <= end && to_size(end) <= length) return IndexRange{to_size(start), to_size(end)};
  fail_range(vm, start, end, length);
  return std::nullopt;
}

// Whether `count` elements fit at the natural `at` in something of this length.
inline bool check_target(Vm* vm, Value at, size_t count, size_t length) {
  if (to_size(at) + count <= length) return true;
  fail_target(vm, at, count, length);
  return false;
}

inline bool check_room(Vm* vm, size_t count, size_t bytes_each) {
  // No heap is too small for these, so the usual size costs no call.
  constexpr size_t kAlwaysFits = 1024;
  if (count <= kAlwaysFits || has_room(vm, count, bytes_each)) return true;
  fail_out_of_memory(vm);
  return false;
}

// The sum of the lengths in a proper list, whose elements must all be of this kind.
std::optional<size_t> check_total_length(Vm* vm, Value list, jird_kind kind,
                                         std::string_view description);

}  // namespace jird
