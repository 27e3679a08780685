// Looks up host names. `getaddrinfo` blocks, so each lookup has a thread of the system, which
// shares nothing with the machine: it answers through a pipe, and ends.
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>
#include <string>

#include "runtime/io/paths.h"
#include "runtime/system/calls.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

struct Lookup {
  std::string host;
  int answer_to;
};

// The answer takes one write, which an empty pipe always has room for.
std::string answer_for(const std::string& host) {
  const addrinfo hints{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &found); error != 0) {
    return std::string("!") + gai_strerror(error);
  }
  std::string lines;
  std::array<char, INET6_ADDRSTRLEN> text{};
  for (const addrinfo* entry = found; entry != nullptr && lines.size() + text.size() <= PIPE_BUF;
       entry = entry->ai_next) {
    if (getnameinfo(entry->ai_addr, entry->ai_addrlen, text.data(), text.size(), nullptr, 0,
                    NI_NUMERICHOST) == 0) {
      lines.append(text.data()).push_back('\n');
    }
  }
  freeaddrinfo(found);
  return lines;
}

// The write fails only if nobody waits any more.
void* look_up(void* argument) {
  const std::unique_ptr<Lookup> lookup(static_cast<Lookup*>(argument));
  const std::string answer = answer_for(lookup->host);
  [[maybe_unused]] const ssize_t count = write(lookup->answer_to, answer.data(), answer.size());
  close(lookup->answer_to);
  return nullptr;
}

// The thread inherits a mask that keeps every signal for the machine's. Returns 0 or an errno.
int start(std::unique_ptr<Lookup> lookup) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread{};
  const int error = pthread_create(&thread, nullptr, look_up, lookup.get());
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (error != 0) return error;
  [[maybe_unused]] const Lookup* given_away = lookup.release();
  pthread_detach(thread);
  return 0;
}

}  // namespace

Value jird_os_look_up(Vm* vm, Value host) {
  const auto text = system_text(vm, host);
  if (!text) return JIRD_FAILED;
  std::array<int, 2> ends{};
  const Value outcome = outcome_of([&] { return pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK); });
  if (is_refusal(outcome)) return outcome;
  const int error = start(std::make_unique<Lookup>(Lookup{*text, ends[1]}));
  if (error == 0) return jird_fixnum(ends[0]);
  for (const int end : ends) close(end);
  return refusal(error);
}
