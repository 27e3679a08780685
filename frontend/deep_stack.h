// A stack for the code that recurses as deep as the source nests.
#pragma once

#include <functional>

namespace jird {

// Runs `job` on a stack that holds `ast::kMaxDepth` levels of the expander or of any pass, and
// returns its result. An exception from `job` is rethrown in the caller.
int run_on_deep_stack(const std::function<int()>& job);

}  // namespace jird
