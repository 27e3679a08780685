#pragma once

#include "driver/repl/interpreter.h"

namespace jird {

// Reads, evaluates and prints until the input ends. A session of its own starts with a greeting and
// the user's ~/.gerbil/init.ss.
void run_repl(Interpreter& interpreter, bool is_own_session);

}  // namespace jird
