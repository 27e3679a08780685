#include "backend/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "backend/interruption.h"
#include "runtime/os/spawn.h"

extern char** environ;

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr int kPollMilliseconds = 50;
// Shorter, since nothing wakes this wait when the child ends.
constexpr int kWatchMilliseconds = 5;
// A child has this long to remove its own temporary files.
constexpr int kPollsBeforeKilling = 40;

void check_error_number(int error) {
  if (error != 0) throw std::system_error(error, std::generic_category());
}

// Unlike `fork`, this copies no page tables, and the compiler's are large. Returns an error number.
int spawn_words(pid_t& child, std::vector<std::string>& words,
                const posix_spawn_file_actions_t* actions, const posix_spawnattr_t* attributes) {
  return posix_spawn(&child, words[0].c_str(), actions, attributes, argv_of(words).data(), environ);
}

int await_child(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) check_error_number(errno == EINTR ? 0 : errno);
  return status;
}

// It can still be awaited.
bool has_child_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

int spawn_child(pid_t& child, std::vector<std::string>& words, const fs::path& folder, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // Clang would take a file that grows past its limit for a crash of its own.
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGXFSZ);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  const int error = spawn_words(child, words, &actions, &attributes);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// The output ends when the child has, and all that it started.
std::string read_child_output(int input, pid_t child) {
  std::string output;
  std::array<char, 4096> buffer{};
  for (int late_polls = 0; late_polls <= kPollsBeforeKilling;) {
    if (is_interrupted()) {
      if (late_polls == 0) killpg(child, SIGTERM);
      if (late_polls++ == kPollsBeforeKilling) killpg(child, SIGKILL);
    }
    pollfd wanted{.fd = input, .events = POLLIN, .revents = 0};
    if (poll(&wanted, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t count = read(input, buffer.data(), buffer.size());
    if (count <= 0) break;
    output.append(buffer.data(), count);
  }
  return output;
}

}  // namespace

ChildOutcome run_child(std::vector<std::string> words, const fs::path& folder) {
  words[0] = fs::absolute(words[0]);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) check_error_number(errno);
  pid_t child = 0;
  const int error = spawn_child(child, words, folder, ends[1]);
  close(ends[1]);
  ChildOutcome outcome;
  if (error == 0) outcome.output = read_child_output(ends[0], child);
  close(ends[0]);
  check_error_number(error);
  outcome.status = await_child(child);
  return outcome;
}

int run_child_in_sight(std::vector<std::string> words) {
  const DeferredSignals deferred;
  pid_t child = 0;
  check_error_number(spawn_words(child, words, nullptr, nullptr));
  while (!has_child_ended(child) && !is_interrupted()) poll(nullptr, 0, kWatchMilliseconds);
  if (is_interrupted()) kill(child, SIGTERM);
  return await_child(child);
}

std::vector<char*> argv_of(std::vector<std::string>& words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  return argv;
}

}  // namespace jird
