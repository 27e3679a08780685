#pragma once

#include <functional>

#include "driver/repl/interpreter.h"

namespace jird {

// Reads, evaluates and prints until the input ends. A session of its own starts with a greeting and
// the user's ~/.gerbil/init.ss.
void run_repl(Interpreter& interpreter, bool is_own_session);

// Like `run_on_deep_stack`, but Ctrl-C reaches the job's thread and no other.
int run_interruptibly(const std::function<int()>& job);

}  // namespace jird
