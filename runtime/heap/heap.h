// The generational heap: two nurseries, the old space, and the pointers from old to young.
#pragma once

#include <vector>

#include "runtime/abi/code.h"
#include "runtime/heap/old_space.h"
#include "runtime/os/sanitizer.h"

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

  [[nodiscard]] Value* young_half(size_t index) const {
    return reinterpret_cast<Value*>(young.start()) + index * kHalfWords;
  }
  [[nodiscard]] Value* inline_start() const { return young_half(0) + nursery_offset; }
  [[nodiscard]] Value* primitive_start() const { return young_half(1) + nursery_offset; }

  // With a gap after the object, ASan sees a primitive run past its end.
  Value* take_for_primitive(size_t words) {
    constexpr size_t kGapWords = kIsSanitized ? 2 : 0;
    Value* object = primitive_next;
    primitive_next = object + words + kGapWords;
    allow_access(object, words * sizeof(Value));
    forbid_access(object + words, kGapWords * sizeof(Value));
    return object;
  }

  size_t limit;  // on live data and the stack together, in bytes
  Reservation young;
  OldSpace old;

  size_t nursery_words = kMinNurseryWords;
  size_t nursery_offset = 0;  // in words; only stress moves the nurseries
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

// Under stress it fills what is freed. As a value it is a pair that points nowhere, so its use
// faults at once. As a header it has a size of two words, so the collector gets as far as the
// verifier.
constexpr Value kPoison = 0xDEAD0000DEAD0000 | JIRD_STRING << 8 | JIRD_TAG_PAIR;

inline bool is_header(Value word) { return static_cast<uint8_t>(word) == JIRD_HEADER_MARK; }
inline jird_kind kind_in(Value header) { return static_cast<jird_kind>(header >> 8 & 0xFF); }

// The words that an object with this header takes.
inline size_t object_words(Value header) {
  const jird_kind kind = kind_in(header);
  const size_t length = header >> 16;
  if (kind < JIRD_STRING) [[likely]]
    return 1 + length;
  return kind == JIRD_STRING ? 2 : 1 + (length + sizeof(Value) - 1) / sizeof(Value);
}

// The same for the object at an address, which may be a pair.
inline size_t words_at(const Value* object) {
  return is_header(*object) ? object_words(*object) : 2;
}

// For a few words, a call to memcpy costs more than the copy. Volatile keeps clang from making one.
[[gnu::always_inline]] inline void copy_few_words(const Value* from, size_t count, Value* to) {
#pragma clang loop unroll(disable)
  for (size_t i = 0; i < count; ++i) to[i] = static_cast<const volatile Value*>(from)[i];
}

inline Value tagged(const Value* words, int tag) { return reinterpret_cast<Value>(words) + tag; }

}  // namespace jird
