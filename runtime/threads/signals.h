// Signals, which belong to the process, and so go to the one machine that has a scheduler.
#pragma once

#include <cstdint>

#include "runtime/state.h"

namespace jird {

// Null stops the delivery.
void deliver_signals_to(State* state);

constexpr double kTickSeconds = 0.01;
// From now on, each tick of the process's own CPU time asks for a switch of threads.
void start_ticks();
size_t tick_count();

// From now on, the signal asks for a switch too, and makes `signal_descriptor` readable. Returns 0
// or an errno.
int catch_signal(int number);
// Negative until a signal is to be caught.
int signal_descriptor();
// Whether any has come since the last call.
bool take_signal_notice();
// The number of a signal that has come since it was last taken, or 0.
int take_signal();

}  // namespace jird
