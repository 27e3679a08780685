#include "runtime/threads/wills.h"

#include <utility>

#include "runtime/data/range.h"
#include "runtime/threads/scheduler.h"

#define JIRD_ROWS "runtime/prims/prelude/threads.def"
#include "runtime/prim_bodies.h"

namespace jird {

size_t Wills::add(Value testator) {
  if (free_.empty()) {
    free_.push_back(wills_.size());
    wills_.emplace_back();
  }
  const size_t number = free_.back();
  free_.pop_back();
  wills_[number].testator = testator;
  if (!std::exchange(wills_[number].is_young, true)) young_.push_back(number);
  return number;
}

void Wills::remove(size_t number) {
  wills_[number].testator = JIRD_FALSE;
  wills_[number].is_due = false;
  free_.push_back(number);
}

// The queue also has the numbers of wills that were executed before their turn.
std::optional<size_t> Wills::take_due() {
  while (!due_.empty()) {
    const size_t number = due_.front();
    due_.pop_front();
    if (wills_[number].is_due) return number;
  }
  return std::nullopt;
}

std::vector<Value*> Wills::revive(Vm* vm, Survivor survivor, bool is_major) {
  std::vector<Value*> dead;
  const auto follow = [&](size_t number) {
    Will& will = wills_[number];
    will.is_young = false;
    if (!jird_is_pointer(will.testator)) return;
    if (const Value moved = survivor(vm, will.testator); moved != JIRD_FALSE) {
      will.testator = moved;
      return;
    }
    dead.push_back(&will.testator);
    if (!std::exchange(will.is_due, true)) due_.push_back(number);
  };
  for (size_t i = 0; i < (is_major ? wills_.size() : young_.size()); ++i)
    follow(is_major ? i : young_[i]);
  young_.clear();
  if (has_due()) request_switch(state_of(vm));
  return dead;
}

}  // namespace jird

using namespace jird;

Value jird_add_testator(Vm* vm, Value testator) {
  return from_size(scheduler_of(vm).wills.add(testator));
}

Value jird_testator(Vm* vm, Value number, Value removes) {
  Wills& wills = scheduler_of(vm).wills;
  const Value testator = wills.testator(to_size(number));
  if (removes != JIRD_FALSE) wills.remove(to_size(number));
  return testator;
}

Value jird_take_due_will(Vm* vm) {
  const auto number = scheduler_of(vm).wills.take_due();
  return number ? from_size(*number) : JIRD_FALSE;
}

Value jird_will_waiters(Vm* vm) { return scheduler_of(vm).will_waiters(); }
