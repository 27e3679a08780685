#include "runtime/heap/verifier.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace jird {
namespace {

int tag_for(jird_kind kind) {
  switch (kind) {
    case JIRD_VECTOR:
      return JIRD_TAG_VECTOR;
    case JIRD_RECORD:
      return JIRD_TAG_RECORD;
    case JIRD_PROCEDURE:
      return JIRD_TAG_PROCEDURE;
    default:
      return JIRD_TAG_OBJECT;
  }
}

class Verifier {
 public:
  // The first words of each nursery are in use, and the rest are free.
  Verifier(State& state, size_t inline_words, size_t primitive_words)
      : state_(state),
        inline_words_(inline_words),
        primitive_words_(primitive_words),
        is_reached_(inline_words + primitive_words) {}

  // Static data has headers among its values.
  void visit_all(Value* first, const Value* end) {
    holder_ = "a root";
    words_read_ += end - first;
    for (; first != end; ++first) {
      if (!is_header(*first)) check_value(*first);
    }
  }

  void visit_frames(const Value* bottom, Value* top) {
    holder_ = "a frame";
    words_read_ += top - bottom;
    while (top != bottom) {
      const jird_frame* frame = frame_below(top);
      if (top[-1] == 0 || top[-1] % alignof(jird_frame) != 0 || frame->size == 0 ||
          frame->size > top - bottom) {
        report(top[-1], "has no valid descriptor");
      }
      top -= frame->size;
      for_each_live_slot(frame, top, [&](const Value& slot) { check_value(slot); });
    }
  }

  void check_reached() {
    while (!reached_.empty()) {
      const Value v = reached_.back();
      reached_.pop_back();
      Value* words = JIRD_WORDS(v, v & 7);
      holder_ = "a young object";
      if (jird_is_pair(v)) {
        check_values(words, words + 2);
      } else {
        check_objects(words, words + object_words(*words), holder_);
      }
    }
  }

  // Pairs have no header, so what is not in another object is read a word at a time.
  void check_objects(Value* next, const Value* end, const char* holder) {
    words_read_ += end - next;
    while (next != end) {
      holder_ = holder;
      if (!is_header(*next)) {
        if (*next != kPoison) check_value(*next);
        ++next;
        continue;
      }
      const jird_kind kind = kind_in(*next);
      const size_t size = object_words(*next);
      if (size > static_cast<size_t>(end - next)) report(*next, "runs past its space");
      if (kind == JIRD_RECORD) {
        check_record(next + 1, next + size);
      } else if (kind == JIRD_FRAMES) {
        check_value(next[1]);
        visit_frames(next + 2, next + size);
      } else if (kind <= JIRD_STRING) {
        check_values(next + (kind == JIRD_PROCEDURE ? 2 : 1), next + size);
      }
      next += size;
    }
  }

  [[nodiscard]] size_t words_read() const { return words_read_; }

 private:
  // A run of unboxed flonums has a header of its own.
  void check_record(const Value* field, const Value* end) {
    while (field < end) {
      if (is_header(*field) && kind_in(*field) > JIRD_STRING) {
        field += object_words(*field);
      } else {
        check_value(*field++);
      }
    }
  }

  void check_values(const Value* first, const Value* end) {
    for (; first < end; ++first) check_value(*first);
  }

  void check_value(const Value& slot) {
    if (jird_is_pointer(slot)) return check_pointer(slot);
    if (is_header(slot) || static_cast<uint8_t>(slot) == JIRD_FORWARD_MARK) {
      report(slot, "holds a word that is no value");
    }
  }

  [[gnu::noinline]] void check_pointer(const Value& slot) {
    const Value v = slot;
    if (v == kPoison) report(slot, "holds a word of freed memory");
    const Value* words = JIRD_WORDS(v, v & 7);
    if (jird_is_young(&state_, v)) reach(slot, words);
    if (*words == kPoison) report(slot, "points to freed memory");
    const int tag = is_header(*words) ? tag_for(kind_in(*words)) : JIRD_TAG_PAIR;
    if (!JIRD_HAS_TAG(v, tag)) report(slot, "points to an object with the wrong header");
  }

  void reach(const Value& slot, const Value* words) {
    size_t index = words - state_.heap.inline_start();
    if (index >= inline_words_) {
      index = words - state_.heap.primitive_start();
      if (index >= primitive_words_) {
        report(slot, "points to a freed nursery: a store lacked the barrier, or a value its root");
      }
      index += inline_words_;
    }
    if (is_reached_[index] == 0) reached_.push_back(slot);
    is_reached_[index] = 1;
  }

  [[noreturn, gnu::cold]] void report(const Value& slot, const char* fault) const {
    std::fprintf(stderr, "error: the heap is corrupt: %s %s (%#" PRIx64 " at %p, collection %zu)\n",
                 holder_, fault, slot, static_cast<const void*>(&slot),
                 state_.host_roots.collections);
    std::abort();
  }

  State& state_;
  const size_t inline_words_;
  const size_t primitive_words_;
  std::vector<uint8_t> is_reached_;  // for each young word
  std::vector<Value> reached_;       // and still to be checked
  const char* holder_ = "";          // of the slots that are being checked
  size_t words_read_ = 0;
};

}  // namespace

void verify_young(State& state, const Stop& stop) {
  Verifier verifier(state, stop.inline_words,
                    state.heap.primitive_next - state.heap.primitive_start());
  walk_roots<false>(state, stop, verifier);
  verifier.check_reached();
}

size_t verify_heap(State& state, const Stop& stop) {
  Verifier verifier(state, 0, 0);
  walk_roots<true>(state, stop, verifier);
  for (const auto [start, end] : state.heap.old.ranges_since({})) {
    verifier.check_objects(start, end, "an old object");
  }
  return verifier.words_read();
}

}  // namespace jird
