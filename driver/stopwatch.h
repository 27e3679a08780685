#pragma once

#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <string_view>

#include "backend/progress.h"

namespace jird {

// Prints on stderr how long each step of a build takes, if it is on.
class Stopwatch {
 public:
  explicit Stopwatch(bool is_on) : is_on_(is_on) {}

  // The step began as the one before it ended.
  void end_step(std::string_view name) {
    if (!is_on_) return;
    const std::chrono::duration<double, std::milli> taken = Clock::now() - start_;
    show_progress({});
    fmt::print(stderr, "{:<14}{:>9.1f} ms\n", name, taken.count());
    start_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool is_on_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace jird
