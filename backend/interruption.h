// Signals that would end the compiler in the middle of its work.
#pragma once

namespace jird {

// While one of these exists, Ctrl-C, SIGTERM and their like are only noted. When the last one goes,
// the signal takes its usual course.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

// Whether a signal has been noted.
bool is_interrupted();

// From now on, writing to a closed pipe or past a size limit is an error, and does not end the
// process. Other programs do not inherit that.
void survive_failed_writes();

}  // namespace jird
