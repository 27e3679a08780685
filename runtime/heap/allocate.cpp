// Allocation for primitives, and the write barrier's slow paths.
#include <algorithm>

#include "runtime/heap/objects.h"
#include "runtime/ranges.h"

namespace jird {

namespace {
constexpr size_t kSmallPagesBytes = size_t{128} << 10;
}

// The old space holds what is live, the garbage since, the largest new object, and a copy.
Heap::Heap(size_t limit)
    : limit(limit),
      young(JIRD_YOUNG_BYTES, kSmallPagesBytes),
      old(4 * limit + 2 * JIRD_YOUNG_BYTES) {}

Value* allocate_slowly(Vm* vm, size_t words) {
  Heap& heap = state_of(vm).heap;
  if (words >= OldSpace::kLargeWords) {
    Value* object = heap.old.allocate_large(words);
    if (heap.old.bytes_in_use() > heap.major_threshold || state_of(vm).stress_interval != 0) {
      request_collection(vm);
    }
    return object;
  }
  request_collection(vm);
  // The next collection reads what went straight to the old space, as if it had promoted it.
  if (heap.primitive_next + words > heap.young_half(2)) return heap.old.allocate_small(words);
  return heap.take_for_primitive(words);
}

Value* allocate(Vm* vm, size_t words) { return allocate_inline(vm, words); }

bool has_room(Vm* vm, size_t count, size_t bytes_each) {
  size_t bytes = 0;
  const Heap& heap = state_of(vm).heap;
  // What is in use may be garbage, so only a collection can hold the program to its limit.
  return !__builtin_mul_overflow(count, bytes_each, &bytes) && bytes <= heap.limit &&
         bytes + heap.old.bytes_in_use() <= 2 * heap.limit + heap.limit / 4;
}

Value make_pair(Vm* vm, Value car, Value cdr) {
  Value* words = allocate_inline(vm, 2);
  words[0] = car;
  words[1] = cdr;
  return tagged(words, JIRD_TAG_PAIR);
}

Value make_list(Vm* vm, std::span<const Value> items, Value tail) {
  // Many pairs at a time, but never so many that they count as one large object.
  constexpr size_t kBatch = OldSpace::kLargeWords / 4;
  for (size_t end = items.size(); end > 0;) {
    const size_t count = std::min(end, kBatch);
    Value* first = allocate_inline(vm, 2 * count);
    for (Value* pair = first + 2 * count; pair != first; tail = tagged(pair, JIRD_TAG_PAIR)) {
      *--pair = tail;
      *--pair = items[--end];
    }
  }
  return tail;
}

Value allocate_vector(Vm* vm, size_t length) {
  Value* words = allocate_inline(vm, 1 + length);
  words[0] = JIRD_HEADER(JIRD_VECTOR, length);
  return tagged(words, JIRD_TAG_VECTOR);
}

Value make_object(Vm* vm, jird_kind kind, std::initializer_list<Value> fields) {
  return make_object_inline(vm, kind, fields);
}

Value allocate_bytes(Vm* vm, jird_kind kind, size_t bytes) {
  return allocate_bytes_inline(vm, kind, bytes);
}

void shrink_bytes(Vm* vm, Value object, size_t bytes) {
  Heap& heap = state_of(vm).heap;
  Value* words = JIRD_WORDS(object, JIRD_TAG_OBJECT);
  Value* old_end = words + object_words(words[0]);
  words[0] = JIRD_HEADER(jird_kind_of(object), bytes);
  Value* new_end = words + object_words(words[0]);
  if (old_end == heap.primitive_next) {
    heap.primitive_next = new_end;
  } else if (new_end != old_end) {
    // The collector walks chunks object by object, so the gap must be one.
    *new_end = JIRD_HEADER(JIRD_BYTEVECTOR, (old_end - new_end - 1) * sizeof(Value));
  }
}

void remember_range(Vm* vm, Value* first, size_t count) {
  if (jird_is_young(vm, reinterpret_cast<Value>(first))) return;
  Value* end = first + count;
  first = std::find_if(first, end, [&](Value v) { return jird_is_young(vm, v); });
  if (first == end) return;
  Heap& heap = state_of(vm).heap;
  heap.remembered_ranges.push_back({first, end});
  if (heap.remembered_ranges.size() > Heap::kManyRemembered) request_collection(vm);
}

namespace {

// It saves the registers that it uses, so that `jird_remember` need not save them all.
[[gnu::noinline]] JIRD_COLD void remember_slowly(Vm* vm, Value* slot) {
  Heap& heap = state_of(vm).heap;
  std::vector<Value*>& slots = heap.remembered;
  slots.push_back(slot);
  if (slots.size() < Heap::kManyRemembered) return;
  request_collection(vm);
  if (slots.size() < heap.remembered_limit) return;
  // A loop that stores without allocating never polls, so duplicates must go here.
  sort_unique(slots);
  heap.remembered_limit = std::max(heap.remembered_limit, 4 * slots.size());
}

}  // namespace
}  // namespace jird

using namespace jird;

[[gnu::flatten]] void jird_remember(Vm* vm, Value* slot) {
  // A slot that points to a young object is remembered already.
  if (jird_is_young(vm, *slot) && jird_is_pointer(*slot)) return;
  std::vector<Value*>& slots = state_of(vm).heap.remembered;
  if (slots.size() >= Heap::kManyRemembered || slots.size() == slots.capacity()) {
    return remember_slowly(vm, slot);
  }
  slots.push_back(slot);
}

Value jird_box_flonum(Vm* vm, uint64_t bits) {
  Value* words = allocate_inline(vm, 2);
  words[0] = JIRD_HEADER(JIRD_BOXED_FLONUM, sizeof bits);
  words[1] = bits;
  return tagged(words, JIRD_TAG_OBJECT);
}
