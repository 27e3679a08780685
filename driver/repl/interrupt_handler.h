#pragma once

#include <signal.h>

#include "runtime/runtime.h"

namespace jird {

// While it lives, Ctrl-C interrupts the machine and any read that is waiting.
class InterruptHandler {
 public:
  explicit InterruptHandler(Vm* vm);
  ~InterruptHandler();
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;

  // Says that any interrupt has been dealt with.
  static void clear();

 private:
  struct sigaction earlier_interrupt_ = {};
  struct sigaction earlier_alarm_ = {};
};

}  // namespace jird
