#include "backend/interruption.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>

#include "backend/progress.h"

namespace jird {
namespace {

constexpr std::array kDeferred{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

std::atomic<int> noted_signal = 0;
std::mutex deferring;
int deferrers = 0;
std::array<struct sigaction, kDeferred.size()> usual_actions;

// Gives the earlier action. A signal that the user's shell ignores stays ignored.
struct sigaction handle_signal(int signal, void (*handler)(int)) {
  struct sigaction earlier{};
  sigaction(signal, nullptr, &earlier);
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  if (earlier.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  return earlier;
}

}  // namespace

DeferredSignals::DeferredSignals() {
  const std::scoped_lock lock(deferring);
  if (deferrers++ != 0) return;
  for (size_t i = 0; i < kDeferred.size(); ++i) {
    usual_actions[i] = handle_signal(kDeferred[i], [](int signal) { noted_signal = signal; });
  }
}

DeferredSignals::~DeferredSignals() {
  const std::scoped_lock lock(deferring);
  if (--deferrers != 0) return;
  for (size_t i = 0; i < kDeferred.size(); ++i) sigaction(kDeferred[i], &usual_actions[i], nullptr);
  const int signal = noted_signal.exchange(0);
  if (signal == 0) return;
  show_progress({});
  struct sigaction usual{};
  sigaction(signal, nullptr, &usual);
  // A handler has its own words.
  if (usual.sa_handler == SIG_DFL) std::fputs("jird: error: interrupted\n", stderr);
  std::raise(signal);
}

bool is_interrupted() { return noted_signal != 0; }

void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle_signal(signal, [](int) {});
}

}  // namespace jird
