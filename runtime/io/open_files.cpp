#include "runtime/io/open_files.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "runtime/io/port.h"
#include "runtime/io/port_view.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {

void OpenFiles::add(Vm* vm, Value port) {
  const PortsInFlux in_flux;
  if (ports_.empty()) survive_broken_pipes();
  PortView(port).field(JIRD_PORT_ENTRY) = from_size(ports_.size());
  ports_.push_back(port);
  if (wants_major()) request_collection(vm);
}

void OpenFiles::remove(Value port) {
  const PortsInFlux in_flux;
  const Value entry = PortView(port).field(JIRD_PORT_ENTRY);
  PortView(ports_.back()).field(JIRD_PORT_ENTRY) = entry;
  ports_[to_size(entry)] = ports_.back();
  ports_.pop_back();
}

bool OpenFiles::flush() {
  for (const Value object : ports_) {
    const PortView port(object);
    // What a thread is stuck on is that thread's, and may never be taken.
    if (port.has(PortView::kStalled) && !port.has(PortView::kStandard)) continue;
    const int error = port.is_output() ? write_pending(port) : 0;
    if (error != 0) report_loss(object, error);
  }
  return !has_lost_output_;
}

void OpenFiles::report_loss(Value port, int error) {
  std::fprintf(stderr, "error: cannot write (%s): \"%s\"\n", std::strerror(error),
               string_to_utf8(PortView(port).field(JIRD_PORT_NAME)).c_str());
  has_lost_output_ = true;
}

// The port and its buffer are still whole, since nothing live refers to them. Its name may not be.
void OpenFiles::close_dropped(Value object) {
  const PortView port(object);
  if (const int error = port.is_output() ? write_pending(port) : 0; error != 0) {
    std::fprintf(stderr, "error: cannot write (%s) to a file that was never closed\n",
                 std::strerror(error));
    has_lost_output_ = true;
  }
  close(port.descriptor());
}

void OpenFiles::sweep(Vm* vm, Value (*survivor)(Vm*, Value), bool is_major) {
  const PortsInFlux in_flux;
  size_t kept = 0;
  for (const Value port : ports_) {
    const Value moved = survivor(vm, port);
    if (moved == JIRD_FALSE) {
      close_dropped(port);
    } else {
      PortView(moved).field(JIRD_PORT_ENTRY) = from_size(kept);
      ports_[kept++] = moved;
    }
  }
  ports_.resize(kept);
  if (is_major) crowd_ = std::max(kLeastCrowd, 2 * kept);
}

// A shell's usual allowance is just 1,024 or fewer.
bool allow_more_descriptors() {
  rlimit limit{};
  const bool has_more = getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max;
  limit.rlim_cur = std::min(2 * limit.rlim_cur + 1, limit.rlim_max);
  return has_more && setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

bool has_default_action(int signal) {
  struct sigaction action = {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL;
}

// Unlike an ignored signal, a handler is not passed on to other programs.
void survive_broken_pipes() {
  struct sigaction action = {};
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGPIPE, SIGXFSZ}) {
    if (has_default_action(signal)) sigaction(signal, &action, nullptr);
  }
}

bool flush_open_ports(Vm* vm) { return state_of(vm).open_files.flush(); }

void exit_program(Vm* vm, int status) { std::exit(flush_open_ports(vm) ? status : kErrorStatus); }

}  // namespace jird
