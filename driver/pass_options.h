#pragma once

#include <string>
#include <vector>

namespace jird {

// For those who measure the compiler or a program, or look for a fault in either.
struct PassOptions {
  std::vector<std::string> skipped;
  bool counts_checks = false;
  bool shows_times = false;
  bool has_probes = false;  // for the profiler
};

}  // namespace jird
