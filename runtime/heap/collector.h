#pragma once

#include <span>

#include "runtime/state.h"

namespace jird {

// Empties the nurseries, and the old space too when it is due or `force_major` is set. The roots
// are the stack below `top`, the machine's own, the program's static data, and `registers`.
// `inline_words` is how much generated code has allocated.
void collect(State& state, Value* top, std::span<Value> registers, size_t inline_words,
             bool force_major);

}  // namespace jird
