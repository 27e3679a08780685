// The ways out of a process that the program has not chosen: SIGINT, SIGTERM and SIGHUP, `exit` in
// foreign code, and memory that the system refuses. On each, buffered output is written first.
#pragma once

#include "runtime/runtime.h"

namespace jird {

// While it lives, those ways out flush the ports of this machine.
class EndingGuard {
 public:
  explicit EndingGuard(Vm* vm);
  ~EndingGuard();
  EndingGuard(const EndingGuard&) = delete;
  EndingGuard& operator=(const EndingGuard&) = delete;

 private:
  Vm* vm_;
};

// While it lives, the ports are not fit to be flushed. A signal that has come takes effect after.
class PortsInFlux {
 public:
  PortsInFlux();
  ~PortsInFlux();
  PortsInFlux(const PortsInFlux&) = delete;
  PortsInFlux& operator=(const PortsInFlux&) = delete;
};

// Catches those of the signals that nothing else catches or ignores.
void catch_ending_signals();

// As `fatal`, after writing out the ports. It may be called during a collection.
[[noreturn]] void flush_and_fail(const char* message);

}  // namespace jird
