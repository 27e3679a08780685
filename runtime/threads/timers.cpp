#include "runtime/threads/timers.h"

#include <utility>

#include "runtime/data/range.h"

namespace jird {
namespace {

bool is_earlier(Fiber a, Fiber b) {
  return std::pair(Timers::deadline_of(a), a[Fiber::kTimerOrder]) <
         std::pair(Timers::deadline_of(b), b[Fiber::kTimerOrder]);
}

}  // namespace

void Timers::add(Fiber fiber, double deadline) {
  fiber.set(vm_, Fiber::kDeadline, jird_flonum(vm_, deadline));
  fiber.set(vm_, Fiber::kTimerOrder, from_size(added_++));
  reserve_vector(vm_, heap_, ++size_);
  settle(size_ - 1, fiber);
}

void Timers::remove(Fiber fiber) {
  const Fiber last = at(--size_);
  jird_vector_items(heap_)[size_] = JIRD_FALSE;
  if (last != fiber) settle(to_size(fiber[Fiber::kTimerPosition]), last);
  fiber.set(vm_, Fiber::kDeadline, JIRD_FALSE);
}

void Timers::put(size_t position, Fiber fiber) {
  jird_store(vm_, jird_vector_items(heap_) + position, fiber.value());
  fiber.set(vm_, Fiber::kTimerPosition, from_size(position));
}

void Timers::settle(size_t gap, Fiber fiber) {
  for (; gap != 0 && is_earlier(fiber, at((gap - 1) / 2)); gap = (gap - 1) / 2) {
    put(gap, at((gap - 1) / 2));
  }
  for (size_t child = 2 * gap + 1; child < size_; gap = child, child = 2 * gap + 1) {
    if (child + 1 < size_ && is_earlier(at(child + 1), at(child))) ++child;
    if (!is_earlier(at(child), fiber)) break;
    put(gap, at(child));
  }
  put(gap, fiber);
}

}  // namespace jird
