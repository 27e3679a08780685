// What the handlers that come in several sizes share.
#pragma once

#include <utility>

#include "runtime/bytecode/handlers.h"

namespace jird::bytecode {

// The instances of a handler for each count from 0 to `most`.
#define JIRD_BY_COUNT(most, ...)               \
  []<size_t... N>(std::index_sequence<N...>) { \
    return ByCount<most>{__VA_ARGS__...};      \
  }(std::make_index_sequence<(most) + 1>())

template <size_t Count>
[[gnu::always_inline]] inline void move_cells(Operands& in) {
  for (const Value value : in.values<Count>()) in.cell() = value;
}

template <size_t Count>
[[gnu::always_inline]] inline void load_slots(Operands& in, const Value* sp) {
  for (size_t i = 0; i != Count; ++i) {
    Value& cell = in.cell();
    cell = sp[in.word()];
  }
}

template <size_t Count>
[[gnu::always_inline]] inline void save_slots(Operands& in, Value* sp) {
  for (size_t i = 0; i != Count; ++i) {
    const Value value = in.cell();
    sp[in.word()] = value;
  }
}

}  // namespace jird::bytecode
