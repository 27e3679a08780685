// The steps of a build, which goes on when one fails. Each is known by what the user wrote.
#pragma once

#include <deque>
#include <functional>
#include <future>
#include <set>
#include <string>

namespace jird {

class BuildJobs {
 public:
  // False if it throws `std::runtime_error`, which is reported.
  bool attempt(const std::string& shown, const std::function<void()>& work);
  // The same on another thread. `has_failed` may be null, and is set by `finish` at the latest.
  void start(const std::string& shown, bool* has_failed, std::function<void()> work);
  void finish() { await_all_but(0); }

  void add_failure(const std::string& shown) { failed_.insert(shown); }
  [[nodiscard]] const std::set<std::string>& failed() const { return failed_; }

 private:
  struct Job {
    std::string shown;
    bool* has_failed;
    std::future<void> done;
  };

  void await_all_but(size_t count);

  std::set<std::string> failed_;
  std::set<std::string> messages_;
  std::deque<Job> running_;
};

}  // namespace jird
