#include "driver/profile/watch.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "backend/files.h"
#include "driver/profile/profile.h"
#include "runtime/profile/samples.h"

namespace jird::profile {
namespace {

constexpr std::array kPassedSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
// Above those that a script may have plans for.
constexpr int kLeastDescriptor = 10;

pid_t watched_child = 0;

// One from the terminal has reached the child too.
void pass_signal_on(int number, siginfo_t* info, void* /*context*/) {
  const int error = errno;
  if (info->si_code == SI_USER) kill(watched_child, number);
  errno = error;
}

void pass_signals_on() {
  struct sigaction action = {};
  action.sa_sigaction = pass_signal_on;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int number : kPassedSignals) sigaction(number, &action, nullptr);
}

int checked_call(int result) {
  if (result >= 0) return result;
  throw std::system_error(errno, std::generic_category(), "cannot start the program");
}

class SampleReader {
 public:
  explicit SampleReader(int descriptor) : stream_(fdopen(descriptor, "r")) {}
  ~SampleReader() { std::fclose(stream_); }
  SampleReader(const SampleReader&) = delete;
  SampleReader& operator=(const SampleReader&) = delete;

  // False at the end, which may come in the middle of a sample.
  bool read(std::string& kind, Sample& sample) {
    kind = field();
    sample = {.weight = number()};
    sample.library_code = field();
    for (uint64_t count = number(); count > 0 && !has_ended_; --count)
      sample.calls.push_back({field(), field(), static_cast<uint32_t>(number())});
    return !has_ended_;
  }

 private:
  std::string field() {
    std::string text;
    int c = 0;
    while ((c = getc_unlocked(stream_)) > 0) text += static_cast<char>(c);
    has_ended_ |= c == EOF;
    return text;
  }
  uint64_t number() { return std::strtoull(field().c_str(), nullptr, 10); }

  std::FILE* stream_;
  bool has_ended_ = false;
};

// None if the program never ran.
std::vector<Measure> read_measures(int descriptor) {
  std::vector<Measure> measures;
  SampleReader reader(descriptor);
  std::string kind;
  for (Sample sample; reader.read(kind, sample);) {
    if (measures.empty()) measures = {{"Time", format_nanoseconds}, {"Allocation", format_bytes}};
    measures[kind == kTimeSample ? 0 : 1].add(sample);
  }
  return measures;
}

}  // namespace

int watch(std::string_view program, const std::filesystem::path& flame_graph,
          const std::function<int()>& run) {
  std::array<int, 2> ends{};
  checked_call(pipe(ends.data()));
  const int write_end = checked_call(fcntl(ends[1], F_DUPFD, kLeastDescriptor));
  close(ends[1]);
  watched_child = checked_call(fork());
  if (watched_child == 0) {
    close(ends[0]);
    setenv(kProfileVariable, std::to_string(write_end).c_str(), 1);
    return run();
  }
  pass_signals_on();
  close(write_end);
  const std::vector<Measure> measures = read_measures(ends[0]);
  int status = 0;
  checked_call(waitpid(watched_child, &status, 0));
  for (const int number : kPassedSignals) std::signal(number, SIG_DFL);

  if (!measures.empty()) {
    for (const Measure& measure : measures) fmt::print(stderr, "\n{}", format_tables(measure));
    write_whole_file(flame_graph, draw_flame_graphs(program, measures));
    fmt::print(stderr, "\nFlame graph: {}\n", flame_graph.string());
  }
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  // A shell leaves its loop only if it sees the signal itself.
  if (WTERMSIG(status) == SIGINT) std::raise(SIGINT);
  return 128 + WTERMSIG(status);
}

}  // namespace jird::profile
