// Backtraces: the waiting calls of the user's code, cut down to a screenful.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "runtime/control/site.h"
#include "runtime/runtime.h"

namespace jird {

class CallWalk;

struct Backtrace {
  struct Call {
    const jird_site* site;
    size_t depth;  // it skips the calls that are left out
    // It may end a cycle of so many calls, which then come this many more times.
    size_t cycle = 0;
    size_t repeats = 0;
  };
  std::vector<Call> calls;
  bool is_cut = false;  // there were more, which are no longer known
};

// How many of the innermost and of the outermost calls are shown.
struct BacktraceSize {
  size_t head = 20;
  size_t tail = 5;
};

// What an error keeps of its first raise, at the machine's site: that, and the innermost calls.
Value save_calls(Vm* vm, const Value* top);
const jird_site* saved_site(Value saved);

// That of an error's first raise, or else of `waiting`, which also supplies the calls that the
// error has not kept if they still wait. `raised` may be any value.
Backtrace backtrace_of(Vm* vm, Value raised, CallWalk waiting, BacktraceSize size = {});

// The text of a site's line, or nothing.
using LineFinder = std::function<std::string(const jird_site&)>;
// A line for each call, numbered from `first`.
std::string format_backtrace(const Backtrace& backtrace, const LineFinder& find_line = {},
                             size_t first = 0);

}  // namespace jird
