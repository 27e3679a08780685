#include "driver/gerbil/build_jobs.h"

#include <fmt/core.h>

#include <cstdio>
#include <stdexcept>
#include <utility>

#include "backend/interruption.h"
#include "backend/jobs.h"

namespace jird {

bool BuildJobs::attempt(const std::string& shown, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::runtime_error& error) {
    // Every step may meet the same fault, such as a missing clang.
    if (!is_interrupted() && messages_.insert(error.what()).second) {
      fmt::print(stderr, "jird: error: {}\n", error.what());
    }
    add_failure(shown);
    return false;
  }
}

void BuildJobs::start(const std::string& shown, bool* has_failed, std::function<void()> work) {
  await_all_but(most_jobs() - 1);
  running_.push_back({shown, has_failed, std::async(std::launch::async, std::move(work))});
}

void BuildJobs::await_all_but(size_t count) {
  for (; running_.size() > count; running_.pop_front()) {
    Job& job = running_.front();
    const bool succeeded = attempt(job.shown, [&] { job.done.get(); });
    if (!succeeded && job.has_failed != nullptr) *job.has_failed = true;
  }
}

}  // namespace jird
