#include "runtime/io/open_files.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "runtime/io/descriptor_table.h"
#include "runtime/io/ending.h"
#include "runtime/io/port.h"
#include "runtime/io/port_view.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

// How many open files call for the next major collection, when so many are in use. Dropped ones may
// take half of the descriptors that are left.
size_t crowd_after(size_t kept) {
  constexpr size_t kLeastGrowth = 128;
  const size_t left = descriptor_limit() - std::min(descriptor_limit(), kept);
  return kept + 1 + std::min(std::max(kept, kLeastGrowth), left / 2);
}

}  // namespace

void OpenFiles::add(Vm* vm, Value port) {
  const PortsInFlux in_flux;
  if (crowd_ == kNoFileYet) {
    crowd_ = crowd_after(0);
    protect_output();
  }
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
  if (is_major && crowd_ != kNoFileYet) crowd_ = crowd_after(kept);
}

bool flush_open_ports(Vm* vm) { return state_of(vm).open_files.flush(); }

void exit_program(Vm* vm, int status) { std::exit(flush_open_ports(vm) ? status : kErrorStatus); }

}  // namespace jird
