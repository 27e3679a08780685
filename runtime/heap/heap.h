// The generational heap: two nurseries, the old space, and the pointers from old to young.
#pragma once

#include <vector>

#include "runtime/abi/code.h"
#include "runtime/heap/old_space.h"

namespace jird {

// Generated code allocates from one nursery, through a register, and primitives from the other, so
// that calling a primitive never involves that register. What survives a collection is promoted.
struct Heap {
  // Each nursery has half of the young range, which leaves room to run past its limit.
  static constexpr size_t kHalfWords = JIRD_YOUNG_BYTES / 2 / sizeof(Value);
  static constexpr size_t kMinNurseryWords = (size_t{1} << 20) / sizeof(Value);
  static constexpr size_t kMaxNurseryWords = (size_t{8} << 20) / sizeof(Value);
  static_assert(kMaxNurseryWords + JIRD_POLL_SLACK <= kHalfWords);
  static constexpr size_t kMinMajorBytes = size_t{12} << 20;

  static constexpr size_t kManyRemembered = size_t{1} << 15;

  explicit Heap(size_t limit);

  [[nodiscard]] Value* inline_start() const { return reinterpret_cast<Value*>(young.start()); }
  [[nodiscard]] Value* primitive_start() const { return inline_start() + kHalfWords; }

  size_t limit;  // on live data and the stack together, in bytes
  Reservation young;
  OldSpace old;

  size_t nursery_words = kMinNurseryWords;
  Value* primitive_next;
  Value* primitive_limit;
  size_t major_threshold = kMinMajorBytes;  // for `old.bytes_in_use()`
  size_t live_bytes = 0;                    // after the latest major collection

  // Totals, as of the latest collection. Large objects do not count as allocated.
  size_t allocated_bytes = 0;
  double collection_seconds = 0;

  // Old and static slots that may point to young objects.
  std::vector<Value*> remembered;
  std::vector<OldSpace::Range> remembered_ranges;
  size_t remembered_limit = 2 * kManyRemembered;  // where duplicates are dropped
};

// The words that an object with this header takes.
inline size_t object_words(Value header) {
  const auto kind = static_cast<jird_kind>(header >> 8 & 0xFF);
  const size_t length = header >> 16;
  if (kind < JIRD_STRING) [[likely]]
    return 1 + length;
  return kind == JIRD_STRING ? 2 : 1 + (length + sizeof(Value) - 1) / sizeof(Value);
}

// For a few words, a call to memcpy costs more than the copy. Volatile keeps clang from making one.
[[gnu::always_inline]] inline void copy_few_words(const Value* from, size_t count, Value* to) {
#pragma clang loop unroll(disable)
  for (size_t i = 0; i < count; ++i) to[i] = static_cast<const volatile Value*>(from)[i];
}

inline Value tagged(const Value* words, int tag) { return reinterpret_cast<Value>(words) + tag; }

}  // namespace jird
