#pragma once

#include <string>
#include <vector>

namespace jird {

// For those who measure the compiler, or look for a fault in it.
struct PassOptions {
  std::vector<std::string> skipped;
  bool counts_checks = false;
  bool shows_times = false;
};

}  // namespace jird
