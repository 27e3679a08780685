// The calls that a sample stands under, found at a bounded cost.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/control/call_walk.h"

namespace jird {

class CallPathFinder {
 public:
  // From the outermost. A site that recurs comes only once, except that the last is the innermost.
  const std::vector<const jird_site*>& find(CallWalk walk);
  // Each tick earns the time to read some frames of a deep stack.
  void note_tick();

 private:
  std::vector<const jird_site*> path_;
  // What lay beyond the innermost frames when a deep stack was last read to its end.
  std::vector<const jird_site*> outer_;
  int64_t credit_ = 1;
};

}  // namespace jird
