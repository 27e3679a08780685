// Walking lists that may be improper or circular, and building new ones.
#pragma once

#include "runtime/state.h"

namespace jird {

// Follows cdrs, and stops on a circular list soon after it has seen every pair. As in Brent's
// method, it leaves a mark at each power of two and watches for it.
class ListWalk {
 public:
  explicit ListWalk(Value list) : rest_(list) {}

  [[nodiscard]] bool has_item() const { return jird_is_pair(rest_) && rest_ != mark_; }
  [[nodiscard]] Value item() const { return JIRD_CAR(rest_); }
  // After the last item, this is the empty list, an improper tail, or a pair of the cycle.
  [[nodiscard]] Value rest() const { return rest_; }
  [[nodiscard]] size_t count() const { return count_; }

  void advance() {
    mark_ = (count_ & (count_ + 1)) == 0 ? rest_ : mark_;
    ++count_;
    rest_ = JIRD_CDR(rest_);
  }

  // Stops at the first item that `is_wanted`, and returns whether there is one. Most lists are
  // short, so the watch for a cycle starts late.
  template <typename Test>
  [[gnu::always_inline]] bool find(Test is_wanted) {
    constexpr size_t kUnwatched = 4095;
    for (; jird_is_pair(rest_) && count_ < kUnwatched; ++count_, rest_ = JIRD_CDR(rest_)) {
      if (is_wanted(item())) return true;
    }
    for (; has_item(); advance()) {
      if (is_wanted(item())) return true;
    }
    return false;
  }

  // These walk to the end, and return whether the list is proper.
  template <typename Visit>
  [[gnu::always_inline]] bool visit(Visit use) {
    find([&](Value item) {
      use(item);
      return false;
    });
    return rest_ == JIRD_NULL;
  }
  [[gnu::always_inline]] bool finish() {
    return visit([](Value) {});
  }

 private:
  Value rest_;
  Value mark_ = JIRD_NULL;
  size_t count_ = 0;
};

constexpr size_t kPairWords = 2;
constexpr size_t kPairBytes = kPairWords * sizeof(Value);

// Its cdr is uninitialized.
inline Value start_pair(Vm* vm, Value car) {
  Value* words = allocate_inline(vm, kPairWords);
  words[0] = car;
  return tagged(words, JIRD_TAG_PAIR);
}

// Builds a list from front to back. It must be finished even when the primitive fails.
class ListBuilder {
 public:
  explicit ListBuilder(Vm* vm) : vm_(vm) {}
  ListBuilder(const ListBuilder&) = delete;
  ListBuilder& operator=(const ListBuilder&) = delete;

  void add(Value item) {
    const Value pair = start_pair(vm_, item);
    *link_ = pair;
    link_ = &JIRD_CDR(pair);
  }

  // Adds the elements of a list, and returns the walk at its end.
  [[gnu::always_inline]] ListWalk add_all(Value list) {
    ListWalk walk(list);
    walk.visit([&](Value item) { add(item); });
    return walk;
  }

  Value finish(Value tail = JIRD_NULL) {
    *link_ = tail;
    return head_;
  }

 private:
  Vm* vm_;
  Value head_ = JIRD_NULL;
  Value* link_ = &head_;
};

// Calls `visit` with each element of a list that is known to be proper.
template <typename Visit>
void for_each_item(Value list, Visit visit) {
  for (; list != JIRD_NULL; list = JIRD_CDR(list)) visit(JIRD_CAR(list));
}

[[gnu::cold, gnu::noinline]] inline Value fail_improper_list(Vm* vm, Value list) {
  return fail_expected(vm, "a proper list", list);
}

}  // namespace jird
