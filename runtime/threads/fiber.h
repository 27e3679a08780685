// A fiber is the scheduler's part of a thread, and a queue is a ring of fibers through a head. Both
// are vectors that only the runtime looks into, so a fiber that nothing can wake is garbage.
//
//   New -> Ready <-> Running -> Waiting -> Ready ...          any -> Ended
#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/state.h"

namespace jird {

class Fiber {
 public:
  enum Field : uint8_t {
    kNext,  // a queue has only these two; a fiber that is in none points to itself
    kPrevious,
    kPhase,
    kOwner,     // the library's thread, or #f for the main one
    kPriority,  // a flonum
    kQuantum,   // in ticks
    kIsSuspended,
    kInterrupts,  // a list of thunks that it calls before it goes on

    // Of its latest wait.
    kQueue,         // or #f. It stays set from `wake` until the fiber runs
    kNote,          // what the library wants to know of it
    kAwaitsSystem,  // whether something other than a thread may end it
    kDeadline,      // a flonum, or #f if it is not among the timers
    kTimerOrder,    // breaks a tie of deadlines
    kTimerPosition,
    kOutcome,

    // What the machine holds while the fiber runs.
    kFrames,
    kWinders,
    kHandlers,
    kParameters,
    kSite,
    kFieldCount,
  };
  enum class Phase : uint8_t { New, Ready, Running, Waiting, Ended };

  explicit Fiber(Value fiber) : fiber_(fiber) {}
  static Fiber make(Vm* vm, Value owner);
  bool operator==(const Fiber&) const = default;

  [[nodiscard]] Value value() const { return fiber_; }
  Value operator[](Field field) const { return jird_vector_items(fiber_)[field]; }
  void set(Vm* vm, Field field, Value v) const {
    jird_store(vm, jird_vector_items(fiber_) + field, v);
  }
  [[nodiscard]] bool is(Field flag) const { return (*this)[flag] != JIRD_FALSE; }
  [[nodiscard]] bool is(Phase phase) const { return (*this)[kPhase] == word_for(phase); }
  void enter(Phase phase) const { jird_vector_items(fiber_)[kPhase] = word_for(phase); }
  [[nodiscard]] double priority() const { return jird_flonum_value((*this)[kPriority]); }
  [[nodiscard]] bool outranks(Fiber other) const {
    return (*this)[kPriority] != other[kPriority] && priority() > other.priority();
  }

  [[nodiscard]] Fiber next() const { return Fiber((*this)[kNext]); }
  [[nodiscard]] Fiber previous() const { return Fiber((*this)[kPrevious]); }
  void link_to(Vm* vm, Fiber next) const {
    set(vm, kNext, next.value());
    next.set(vm, kPrevious, fiber_);
  }
  void leave_queue(Vm* vm) const {
    previous().link_to(vm, next());
    link_to(vm, *this);
  }

 private:
  static Value word_for(Phase phase) { return jird_fixnum(static_cast<int>(phase)); }

  Value fiber_;
};

// In order of priority, and then of arrival.
class Queue {
 public:
  explicit Queue(Value head) : head_(head) {}
  static Queue make(Vm* vm) {
    const Value head = allocate_vector(vm, 2);
    std::fill_n(jird_vector_items(head), 2, head);
    return Queue(head);
  }

  [[nodiscard]] Value value() const { return head_.value(); }
  [[nodiscard]] bool is_empty() const { return first() == head_; }
  [[nodiscard]] Fiber first() const { return head_.next(); }

  void add(Vm* vm, Fiber fiber) const {
    Fiber before = is_empty() || fiber.outranks(first()) ? head_ : head_.previous();
    while (before != head_ && fiber.outranks(before)) before = before.previous();
    fiber.link_to(vm, before.next());
    before.link_to(vm, fiber);
  }

 private:
  Fiber head_;
};

inline Fiber Fiber::make(Vm* vm, Value owner) {
  const Value fiber = allocate_vector(vm, kFieldCount);
  Value* fields = jird_vector_items(fiber);
  std::fill_n(fields, kFieldCount, JIRD_FALSE);
  fields[kNext] = fields[kPrevious] = fiber;
  fields[kPhase] = word_for(Phase::New);
  fields[kOwner] = owner;
  fields[kPriority] = jird_flonum(vm, 0);
  fields[kQuantum] = jird_fixnum(1);
  fields[kInterrupts] = fields[kWinders] = fields[kHandlers] = fields[kParameters] = JIRD_NULL;
  fields[kSite] = 0;
  return Fiber(fiber);
}

// Makes the vector in a root at least this long. New elements are #f.
inline void reserve_vector(Vm* vm, Value& root, size_t size) {
  const size_t old_size = root == JIRD_FALSE ? 0 : jird_vector_size(root);
  if (size <= old_size) return;
  const Value larger = allocate_vector(vm, 2 * size);
  Value* items = jird_vector_items(larger);
  std::fill_n(items, 2 * size, JIRD_FALSE);
  if (old_size != 0) std::copy_n(jird_vector_items(root), old_size, items);
  jird_store(vm, &root, larger);
}

}  // namespace jird
