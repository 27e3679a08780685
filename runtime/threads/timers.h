// The fibers that wait with a deadline, as a binary heap.
#pragma once

#include "runtime/threads/fiber.h"

namespace jird {

class Timers {
 public:
  // `root` is #f at first.
  Timers(Vm* vm, Value& root) : vm_(vm), heap_(root) {}

  [[nodiscard]] bool is_empty() const { return size_ == 0; }
  [[nodiscard]] Fiber earliest() const { return at(0); }
  static double deadline_of(Fiber fiber) { return jird_flonum_value(fiber[Fiber::kDeadline]); }

  void add(Fiber fiber, double deadline);
  void remove(Fiber fiber);

 private:
  [[nodiscard]] Fiber at(size_t position) const {
    return Fiber(jird_vector_items(heap_)[position]);
  }
  void put(size_t position, Fiber fiber);
  // Fills a gap in the heap with a fiber, which moves up or down from there.
  void settle(size_t gap, Fiber fiber);

  Vm* vm_;
  Value& heap_;
  size_t size_ = 0;
  size_t added_ = 0;
};

}  // namespace jird
