#include "backend/jobs.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <iterator>
#include <mutex>
#include <stdexcept>

#define BOOST_PROCESS_USE_STD_FS
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>

#include "runtime/os/cores.h"

namespace jird {

namespace process = boost::process;

std::filesystem::path find_program(const std::filesystem::path& name) {
  return process::search_path(name);
}

void run_compiler(const Command& command, std::string_view task) {
  const Command arguments(command.begin() + 1, command.end());
  // A child that inherited the open end of another's pipe would keep its reader waiting.
  static std::mutex spawning;
  std::unique_lock lock(spawning);
  process::ipstream output;
  std::error_code error;
  process::child child(process::exe = command[0], process::args = arguments,
                       process::std_in<process::null, (process::std_out & process::std_err)> output,
                       error);
  lock.unlock();
  if (error) {
    throw std::runtime_error(
        fmt::format("clang could not be started: {}: {}", command[0], error.message()));
  }

  std::string words(std::istreambuf_iterator<char>(output), {});
  child.wait();
  const int status = child.native_exit_code();
  if (status == 0) return;
  if (words.ends_with('\n')) words.pop_back();
  const std::string ending = WIFSIGNALED(status)
                                 ? fmt::format("it was killed by signal {} ({})", WTERMSIG(status),
                                               strsignal(WTERMSIG(status)))
                                 : fmt::format("it ended with status {}", WEXITSTATUS(status));
  throw std::runtime_error(
      fmt::format("clang failed {}: {}{}{}", task, ending, words.empty() ? "" : "\n", words));
}

void run_in_parallel(size_t count, const std::function<void(size_t)>& job) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) job(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min(count, usable_cores()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
}

}  // namespace jird
