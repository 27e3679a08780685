// Where a collection starts from.
#pragma once

#include <span>

#include "runtime/state.h"

namespace jird {

// The machine, where it has stopped for a collection.
struct Stop {
  std::span<Value> registers;
  Value* top;
  Value* clean_top;     // the frames below it point to nothing young
  size_t inline_words;  // how much generated code has allocated
};

// Calls the visitor's `visit_all(first, end)` and `visit_frames(bottom, top)` on every root, or on
// those that may point to young objects.
template <bool All, typename Visitor>
void walk_roots(State& state, const Stop& stop, Visitor& visitor) {
  const auto visit = [&](std::span<Value> slots) {
    visitor.visit_all(slots.data(), slots.data() + slots.size());
  };
  visit(stop.registers);
  visit(state.roots);
  visitor.visit_frames(All ? state.stack.base() : stop.clean_top, stop.top);
  for (RootList* list : state.host_roots.lists) {
    visit(std::span(list->values).subspan(All ? 0 : list->old_count));
  }
  if constexpr (All) {
    for (const std::span<Value> range : state.host_roots.ranges) visit(range);
    if (state.program != nullptr) visit({state.program->roots_start, state.program->roots_end});
  } else {
    for (Value* slot : state.heap.remembered) visit({slot, 1});
    for (const auto& range : state.heap.remembered_ranges) visit({range.start, range.end});
  }
}

// Calls visit(Value&) for the slots of a frame that hold values.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_live_slot(const jird_frame* frame, Value* slots,
                                                      Visit visit) {
  for (size_t first = 0; first + 1 < frame->size; first += 64) {
    for (uint64_t live = frame->live[first / 64]; live != 0; live &= live - 1) {
      visit(slots[first + __builtin_ctzll(live)]);
    }
  }
}

}  // namespace jird
