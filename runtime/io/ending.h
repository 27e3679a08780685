// The ways out of a process that the program has not chosen: signals, `exit` or a crash in foreign
// code, and memory that the system refuses. On each, buffered output is written first.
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

// Whether a signal has come that will end the process.
bool is_ending();
// Such a signal will be sent on to this process, if the id is above 0.
void share_ending_with(int child);

// These two leave alone a signal that something else catches or ignores.
// Makes a write fail that nobody can read, or that passes `ulimit -f`. It would end the process.
void survive_broken_pipes();
// The same, and has every other signal that would end the process flush the ports.
void protect_output();

// As `fatal`, after writing out the ports. It may be called during a collection.
[[noreturn]] void flush_and_fail(const char* message);

}  // namespace jird
