// What the rest of the runtime asks of the scheduler, without linking it into every program.
#pragma once

#include "runtime/abi/code.h"

namespace jird {

class ThreadHooks {
 public:
  virtual ~ThreadHooks() = default;

  // Wakes the threads that wait for a descriptor, which is about to be closed.
  virtual void forget_descriptor(int descriptor) = 0;
  // Wakes those that wait in a queue.
  virtual void wake_all(jird_value queue) = 0;
  // After a call from C++ has ended in whichever thread: makes the main one the running one.
  virtual void return_to_main() = 0;

  // These find the thread that is filling the memory. The first is false if there is only one.
  virtual bool watch_growth() = 0;
  // Comes before and after each collection, until the next of these.
  virtual void note_growth() = 0;
  // `stack_words` is how deep the running thread's stack is.
  virtual void blame_growth(size_t stack_words) = 0;
  // Whether the running thread is to get the error, which it then must.
  virtual bool takes_blame() = 0;

  // These go on from `jird_interrupt` and `jird_interrupt_return` if no collection is wanted.
  jird_code* preempt = nullptr;
  jird_code* preempt_at_return = nullptr;
};

}  // namespace jird
