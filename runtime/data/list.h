// Walking lists that may be improper or circular, and building new ones.
#pragma once

#include <algorithm>
#include <utility>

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

  // Stops at the first item that `is_wanted`, and returns whether there is one.
  template <typename Test>
  [[gnu::always_inline]] bool find(Test is_wanted) {
    constexpr size_t kShort = 24;
#pragma clang loop unroll(disable)
    for (; jird_is_pair(rest_); ++count_, rest_ = JIRD_CDR(rest_)) {
      if (count_ >= kShort) [[unlikely]]
        return find_in_runs(is_wanted);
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
  // Most long lists lie at even steps in memory. Along such a run the next address is computed, and
  // only checked against the cdr, so that no load waits for another. Between runs come plain steps,
  // the more of them the shorter the runs prove. The mark goes where a run ends, so none passes it.
  template <typename Test>
  [[gnu::always_inline]] bool find_in_runs(Test is_wanted) {
    constexpr size_t kFewestSteps = 4;
    constexpr size_t kMostSteps = 128;
    for (size_t steps = kFewestSteps, marked_at = 0;;) {
      Value previous = rest_;
#pragma clang loop unroll(disable)
      for (const size_t end = count_ + steps; count_ != end; ++count_) {
        if (!has_item()) return false;
        if (is_wanted(item())) return true;
        previous = std::exchange(rest_, JIRD_CDR(rest_));
      }
      if (!has_item() || rest_ == previous) return false;

      const size_t run_start = count_;
      for (const Value stride = rest_ - previous;; rest_ += stride, ++count_) {
        if (is_wanted(item())) return true;
        if (hidden(JIRD_CDR(rest_) - stride - rest_) != 0) break;
      }
      if (rest_ == mark_) return false;
      if (count_ >= 2 * marked_at) {
        mark_ = rest_;
        marked_at = count_;
      }
      steps =
          count_ - run_start > 2 * kFewestSteps ? kFewestSteps : std::min(4 * steps, kMostSteps);
      rest_ = JIRD_CDR(rest_);
      ++count_;
    }
  }

  // Or else clang would see that the computed address equals the loaded one, and use that.
  static Value hidden(Value word) {
    __asm__("" : "+r"(word));
    return word;
  }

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
