#include "backend/jobs.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <charconv>
#include <condition_variable>
#include <cstring>
#include <future>
#include <mutex>
#include <stdexcept>
#include <system_error>

#include "backend/child_process.h"
#include "backend/interruption.h"
#include "backend/progress.h"
#include "runtime/os/cores.h"
#include "runtime/ranges.h"
#include "runtime/settings.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

// One of the places that limit the compilers of the whole process.
class JobSlot {
 public:
  JobSlot() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [] { return taken_ < most_jobs(); });
    ++taken_;
  }
  JobSlot(const JobSlot&) = delete;
  JobSlot& operator=(const JobSlot&) = delete;
  ~JobSlot() {
    const std::scoped_lock lock(mutex_);
    --taken_;
    freed_.notify_one();
  }

 private:
  static inline std::mutex mutex_;
  static inline std::condition_variable freed_;
  static inline size_t taken_ = 0;
};

}  // namespace

size_t most_jobs() {
  const std::string text(environment_variable(kJobsVariable));
  if (text.empty()) return usable_cores();
  size_t jobs = 0;
  const char* end = text.c_str() + text.size();
  if (std::from_chars(text.c_str(), end, jobs).ptr != end || jobs == 0) {
    throw std::runtime_error(
        fmt::format("the number of jobs must be 1 or more, and `{}` is not", text));
  }
  return jobs;
}

Command split_words(std::string_view text, std::string_view quotes) {
  Command words(1);
  char quote = '\0';
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && quote != '\'' && i + 1 < text.size()) {
      if (text[++i] != '\n') words.back() += text[i];
    } else if (quote == '\0' ? quotes.find(c) != std::string_view::npos : c == quote) {
      quote = quote == '\0' ? c : '\0';
    } else if (quote == '\0' && std::isspace(static_cast<unsigned char>(c)) != 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

fs::path find_program(const fs::path& name) {
  for (const std::string_view folder : split_at(environment_variable("PATH"), ':')) {
    fs::path file = fs::path(folder) / name;
    std::error_code ignored;
    if (fs::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) return file;
  }
  return {};
}

Command with_launcher(const Command& command) {
  Command words = split_words(environment_variable(kLauncherVariable));
  if (words.empty()) return command;
  const fs::path name = words[0];
  words[0] = name.has_parent_path() ? name : find_program(name);
  if (access(words[0].c_str(), X_OK) != 0) {
    throw std::runtime_error(
        fmt::format("the launcher could not be found: there is no program {}", name.string()));
  }
  words.push_back(fs::absolute(command[0]));
  words.insert(words.end(), command.begin() + 1, command.end());
  return words;
}

std::string run_compiler(const Command& command, std::string_view task, const fs::path& folder) {
  const DeferredSignals deferred;
  const JobSlot slot;
  ChildOutcome outcome;
  try {
    if (!is_interrupted()) outcome = run_child(command, folder);
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("clang could not be started: {}: {}", command[0], error.code().message()));
  }
  if (is_interrupted()) throw std::runtime_error("interrupted");

  auto& [status, words] = outcome;
  if (status == 0) return words;
  if (words.ends_with('\n')) words.pop_back();
  const std::string ending = WIFSIGNALED(status)
                                 ? fmt::format("it was killed by signal {} ({})", WTERMSIG(status),
                                               strsignal(WTERMSIG(status)))
                                 : fmt::format("it ended with status {}", WEXITSTATUS(status));
  throw std::runtime_error(
      fmt::format("clang failed {}: {}{}{}", task, ending, words.empty() ? "" : "\n", words));
}

void run_in_parallel(size_t count, const std::function<void(size_t)>& job,
                     std::string_view activity) {
  // So that the other jobs have ended too when a signal takes its course.
  const DeferredSignals deferred;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) {
        show_progress(fmt::format("[{}/{}] {}", index + 1, count, activity));
        job(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min(count, most_jobs()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
}

}  // namespace jird
