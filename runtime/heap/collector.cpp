// A copying collector after Cheney. A minor collection moves what is reachable in the nurseries to
// the old space; a major one also moves or marks what is reachable there.
#include "runtime/heap/collector.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <utility>
#include <vector>

#include "runtime/data/table_layout.h"
#include "runtime/heap/root_walk.h"
#include "runtime/heap/verifier.h"
#include "runtime/os/sanitizer.h"

namespace jird {
namespace {

// How far ahead of its work the collector fetches: words of a scan, and objects to mark.
constexpr size_t kScanLead = 48;
constexpr size_t kMarkLead = 16;

// Copies the two ends, which may overlap.
template <size_t Words>
[[gnu::always_inline]] inline void copy_ends(const Value* from, size_t count, Value* to) {
  std::memcpy(to, from, Words * sizeof(Value));
  std::memcpy(to + count - Words, from + count - Words, Words * sizeof(Value));
}

bool is_forwarded(Value first_word) {
  return static_cast<uint8_t>(first_word) == JIRD_FORWARD_MARK;
}
Value forwarding_word(Value moved) { return moved << 8 | JIRD_FORWARD_MARK; }

template <bool Major>
class Tracer {
 public:
  explicit Tracer(State& state) : young_start_(state.young_start), old_(state.heap.old) {}

  [[gnu::always_inline]] void visit(Value& slot) {
    if (must_move(slot)) slot = move(slot);
  }

  void visit_all(Value* first, Value* end) {
    for (; first != end; ++first) visit(*first);
  }

  void visit_frames(const Value* bottom, Value* top) {
    while (top != bottom) {
      const jird_frame* frame = frame_below(top);
      top -= frame->size;
      for_each_live_slot(frame, top, [&](Value& slot) { visit(slot); });
    }
  }

  // Visits the fields of everything that was moved or marked, until nothing more is.
  void finish() {
    while (true) {
      if constexpr (Major) scan_marked();
      const auto [start, end] = old_.take_unscanned();
      if (start == end) return;
      scan(start, end != nullptr ? end : start + object_words(*start));
    }
  }

  [[nodiscard]] std::span<const Value> weak_entries() const { return weak_entries_; }

 private:
  [[gnu::always_inline]] bool must_move(Value v) {
    if (v - young_start_ < JIRD_YOUNG_BYTES) return jird_is_pointer(v);
    if constexpr (Major) {
      if (!old_.contains(v) || !jird_is_pointer(v)) return false;
      const OldSpace::Use use = old_.use_at(v);
      if (use == OldSpace::Use::Kept && !old_.is_marked(v)) marked_.push_back(v);
      if (use == OldSpace::Use::Large) old_.mark_large(JIRD_WORDS(v, v & 7));
      return use == OldSpace::Use::Condemned;
    }
    return false;
  }

  [[gnu::always_inline]] Value move(Value v) {
    const Value tag = v & 7;
    Value* from = JIRD_WORDS(v, tag);
    const Value first = from[0];
    if (is_forwarded(first)) return first >> 8;
    if (tag == JIRD_TAG_PAIR) return move_list(from);

    const size_t words = object_words(first);
    Value* to = words < OldSpace::kLargeWords ? old_.allocate_small(words) : allocate_large(words);
    if (words - 2 <= 2) {
      copy_ends<2>(from, words, to);
    } else if (words - 4 <= 4) {
      copy_ends<4>(from, words, to);
    } else {
      std::memcpy(to, from, words * sizeof(Value));
    }
    from[0] = forwarding_word(tagged(to, static_cast<int>(tag)));
    return tagged(to, static_cast<int>(tag));
  }

  // Generated code makes objects of any size in the nursery.
  [[gnu::noinline]] Value* allocate_large(size_t words) {
    Value* object = old_.allocate_large(words);
    if constexpr (Major) old_.use_at(reinterpret_cast<Value>(object)) = OldSpace::Use::MarkedLarge;
    return object;
  }

  // Moves a list's pairs next to each other, where breadth-first order would scatter them.
  [[gnu::always_inline]] Value move_list(Value* from) {
    Value head = 0;
    for (Value* link = &head;;) {
      Value* to = old_.allocate_small(2);
      const Value next = from[1];
      to[0] = from[0];
      to[1] = next;
      *link = tagged(to, JIRD_TAG_PAIR);
      from[0] = forwarding_word(*link);
      if (!jird_is_pair(next) || !must_move(next) || is_forwarded(JIRD_CAR(next))) return head;
      from = JIRD_WORDS(next, JIRD_TAG_PAIR);
      link = to + 1;
    }
  }

  // Takes any word. Every reservation has room to spare at its end, so a scan may read ahead.
  [[gnu::always_inline]] void prefetch(Value v) const {
    const bool may_move = v - young_start_ < JIRD_YOUNG_BYTES || (Major && old_.contains(v));
    __builtin_prefetch(reinterpret_cast<const void*>(may_move ? v : young_start_), 1);
  }

  // An object waits in a short queue while it is fetched into the cache.
  void scan_marked() {
    std::array<Value, kMarkLead> queue;
    for (size_t first = 0, end = 0; first != end || !marked_.empty();) {
      for (; end - first < kMarkLead && !marked_.empty(); marked_.pop_back()) {
        __builtin_prefetch(reinterpret_cast<const void*>(marked_.back()));
        queue[end++ % kMarkLead] = marked_.back();
      }
      const Value v = queue[first++ % kMarkLead];
      if (old_.is_marked(v)) continue;
      Value* words = JIRD_WORDS(v, v & 7);
      if (jird_is_pair(v)) {
        old_.mark_small(v, 2);
        visit(words[1]);
        visit(words[0]);
      } else {
        const size_t size = object_words(*words);
        old_.mark_small(v, size);
        scan(words, words + size);
      }
    }
  }

  // Pairs have no header, but no value looks like one, so words can be read one at a time.
  void scan(Value* next, const Value* end) {
    while (next < end) {
      const Value word = *next;
      // The word may lie in a free block, which ASan is told that nothing reads.
      if constexpr (!kIsSanitized) prefetch(next[kScanLead]);
      if (!is_header(word)) [[likely]] {
        visit(*next++);
        continue;
      }
      const jird_kind kind = kind_in(word);
      if (kind < JIRD_PROCEDURE || kind == JIRD_STRING) {
        next += 1;
      } else if (kind == JIRD_PROCEDURE) {
        next += 2;
      } else {
        Value* object = std::exchange(next, next + object_words(word));
        if (kind == JIRD_FRAMES) {
          visit_all(object + 1, object + 2);
          visit_frames(object + 2, next);
        } else if (kind == JIRD_WEAK_ENTRIES) {
          scan_weak(tagged(object, JIRD_TAG_OBJECT));
        }
      }
    }
  }

  // Only a major collection takes them as weak, so that a minor one has no table to sweep.
  [[gnu::noinline]] void scan_weak(Value entries) {
    const int64_t weakness = Major ? weakness_of(entries) : 0;
    if constexpr (Major) weak_entries_.push_back(entries);
    Value* fields = jird_fields(entries);
    for (size_t i = 0; i < jird_length_of(entries); i += kEntryFields) {
      if ((weakness & kWeakKeys) == 0) visit(fields[i]);
      if ((weakness & kWeakValues) == 0) visit(fields[i + 1]);
    }
  }

  const Value young_start_;
  OldSpace& old_;
  std::vector<Value> marked_;  // reached in a kept chunk, and still to be read
  std::vector<Value> weak_entries_;
};

// After tracing: where an object is now, or #f if it was not reached.
template <bool Major>
Value survivor(Vm* vm, Value object) {
  if (!jird_is_young(vm, object)) {
    const OldSpace& old = state_of(vm).heap.old;
    if (!Major || !old.contains(object)) return object;
    const OldSpace::Use use = old.use_at(object);
    if (use == OldSpace::Use::Kept) return old.is_marked(object) ? object : JIRD_FALSE;
    if (use != OldSpace::Use::Condemned) return use != OldSpace::Use::Large ? object : JIRD_FALSE;
  }
  const Value first = JIRD_WORDS(object, object & 7)[0];
  return is_forwarded(first) ? first >> 8 : JIRD_FALSE;
}

void sweep_weak_entries(Vm* vm, Value entries) {
  const int64_t weakness = weakness_of(entries);
  const auto survives = [&](Value& slot, Weakness side) {
    if ((weakness & side) == 0 || !jird_is_pointer(slot)) return true;
    slot = survivor<true>(vm, slot);
    return slot != JIRD_FALSE;
  };
  Value* fields = jird_fields(entries);
  for (size_t i = 0; i < jird_length_of(entries); i += kEntryFields) {
    if (!survives(fields[i], kWeakKeys) || !survives(fields[i + 1], kWeakValues)) {
      fields[i] = fields[i + 1] = JIRD_VACANT;
    }
  }
}

template <bool Major>
void trace(State& state, const Stop& stop) {
  Tracer<Major> tracer(state);
  walk_roots<Major>(state, stop, tracer);
  HostRoots& host = state.host_roots;
  for (RootList* list : host.lists) list->old_count = list->values.size();
  tracer.finish();
  for (WeakHolder* holder : host.weak_holders) {
    for (Value* slot : holder->revive(&state, survivor<Major>, Major)) tracer.visit(*slot);
    tracer.finish();
  }
  for (const Value entries : tracer.weak_entries()) sweep_weak_entries(&state, entries);
  state.open_files.sweep(&state, survivor<Major>, Major);
  for (WeakHolder* holder : host.weak_holders) holder->sweep(&state, survivor<Major>, Major);
  ++host.collections;
  host.major_collections += Major ? 1 : 0;
  state.heap.remembered.clear();
  state.heap.remembered_ranges.clear();
}

void collect_major(State& state, const Stop& stop) {
  Heap& heap = state.heap;
  heap.old.start_major();
  trace<true>(state, stop);
  state.symbols.sweep(&state, survivor<true>);
  if (state.stress_interval != 0) heap.old.poison_unreached();
  heap.live_bytes = heap.old.free_unreached();

  // The next major collection costs about as much as this one, so wait for as much allocation.
  const size_t work = heap.live_bytes + (stop.top - state.stack.base()) * sizeof(Value);
  const size_t room = heap.limit - std::min(heap.limit, heap.live_bytes) + heap.limit / 16;
  heap.major_threshold =
      heap.old.bytes_in_use() + std::min(std::max(work, Heap::kMinMajorBytes), room);
  heap.old.trim(heap.major_threshold);
}

// A small nursery stays in the cache, and a large one gives objects time to die.
void resize_nursery(Heap& heap, size_t promoted_words) {
  // A program with a large heap misses the cache anyway.
  constexpr size_t kHugeWords = 4 * Heap::kMaxNurseryWords;
  static_assert(kHugeWords + JIRD_POLL_SLACK <= Heap::kHalfWords);
  const size_t share = heap.old.bytes_in_use() / 2 / sizeof(Value);
  const size_t largest = std::min(std::clamp(share, Heap::kMaxNurseryWords, kHugeWords),
                                  heap.limit / 8 / sizeof(Value));
  if (promoted_words > heap.nursery_words / 16) {
    heap.nursery_words = std::min(2 * heap.nursery_words, largest);
  } else if (promoted_words < heap.nursery_words / 512) {
    heap.nursery_words = std::max(heap.nursery_words / 2, Heap::kMinNurseryWords);
  }
}

// The next nurseries begin where these end, so that what is poisoned stays so for a while.
void poison_nurseries(Heap& heap, size_t inline_words) {
  constexpr size_t kRingWords = size_t{1} << 16;
  const size_t primitive_words = heap.primitive_next - heap.primitive_start();
  std::fill_n(heap.inline_start(), inline_words, kPoison);
  allow_access(heap.primitive_start(), primitive_words * sizeof(Value));
  std::fill_n(heap.primitive_start(), primitive_words, kPoison);
  heap.nursery_offset += std::max(inline_words, primitive_words);
  if (heap.nursery_offset >= kRingWords) heap.nursery_offset = 0;
}

// To verify the whole heap takes time in proportion to its size, as does a major collection. So
// each collection earns some credit, in words, and those two spend it.
[[gnu::cold]] void collect_under_stress(State& state, const Stop& stop, bool is_major_due) {
  constexpr size_t kCreditEach = 128;
  constexpr size_t kMajorCost = 4096;  // beside what is live
  constexpr size_t kChecksPerMajor = 3;
  Stress& stress = state.stress;
  stress.credit += kCreditEach + std::min(state.stress_interval, state.heap.nursery_words);
  const bool checks_all = stress.credit >= 0;
  const bool is_major = is_major_due || (checks_all && ++stress.checks % kChecksPerMajor == 0);
  verify_young(state, stop);
  is_major ? collect_major(state, stop) : trace<false>(state, stop);
  poison_nurseries(state.heap, stop.inline_words);
  if (!checks_all && !is_major) return;
  const size_t words = verify_heap(state, stop);
  if (!is_major_due) stress.credit -= is_major ? 3 * words + kMajorCost : words;
}

}  // namespace

void collect(State& state, Value* top, std::span<Value> registers, size_t inline_words,
             bool force_major) {
  Heap& heap = state.heap;
  const auto start = std::chrono::steady_clock::now();
  const std::span<Value> of_primitives(heap.primitive_start(), heap.primitive_next);
  heap.allocated_bytes += (inline_words + of_primitives.size()) * sizeof(Value);
  const Stop stop{registers, top, state.stack.remove_watermark(), inline_words};
  const bool is_major = force_major || state.open_files.wants_major() ||
                        heap.old.bytes_in_use() > heap.major_threshold;
  if (state.stress_interval != 0) {
    collect_under_stress(state, stop, is_major);
  } else if (is_major) {
    collect_major(state, stop);
  } else {
    const size_t before = heap.old.words_packed();
    trace<false>(state, stop);
    resize_nursery(heap, heap.old.words_packed() - before);
  }
  forbid_access(of_primitives.data(), of_primitives.size_bytes());
  state.stack.place_watermark(top);
  reset_limits(state);
  heap.collection_seconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace jird
