// Moves bytes between a port's buffer and its descriptor. Nothing else reads or writes one.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <optional>
#include <string>

#include "runtime/io/port_view.h"
#include "runtime/io/text_conversion.h"
#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

constexpr int kForever = -1;
// A buffer that one long item made larger than this is not kept.
constexpr size_t kMaxIdleBufferBytes = 4 * kTransferBytes;

bool wait_for(int descriptor, short event, int timeout) {
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, timeout) > 0;
}

// After a read or write has failed. An inherited descriptor may be in non-blocking mode.
bool should_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  wait_for(descriptor, event, kForever);
  return true;
}

// The buffer doubles while reads fill it, up to the size of a transfer, and beyond that for as long
// as one item takes most of it.
size_t next_input_capacity(PortView port) {
  const size_t capacity = port.capacity();
  const size_t unread = port.unread().size();
  if (capacity < kFirstFileBufferBytes) return 2 * kFirstFileBufferBytes;
  if (unread > capacity / 2 || (port.limit() == capacity && capacity < kTransferBytes))
    return 2 * capacity;
  return capacity > kMaxIdleBufferBytes && unread <= kTransferBytes / 2 ? kTransferBytes : capacity;
}

// Drops the consumed bytes, and leaves room behind the unread ones.
bool make_room_for_input(Vm* vm, PortView port) {
  const std::string_view unread = port.unread();
  const size_t capacity = next_input_capacity(port);
  const bool resizes = capacity != port.capacity();
  if (resizes && !has_room(vm, capacity, 1)) return false;
  port.restart();
  if (resizes) {
    port.replace_buffer(vm, capacity, unread);
  } else if (unread.data() != port.bytes()) {
    std::memmove(port.bytes(), unread.data(), unread.size());
  }
  port.set_limit(unread.size());
  return true;
}

// What may yet become a mark counts as consumed, so that no reader makes progress over it.
void skip_byte_order_mark(PortView port) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  const std::string_view text(port.bytes(), port.limit());
  if (text.size() < kMark.size() && kMark.starts_with(text) && !port.has(PortView::kAtEnd)) {
    port.set_position(text.size());
    return;
  }
  port.set_position(text.starts_with(kMark) ? kMark.size() : 0);
  port.set(PortView::kAtStart, false);
}

// Whether a transfer returns at once. The mode of an inherited descriptor is shared with other
// programs, so it is left as it is.
bool never_blocks(PortView port) {
  if (!port.has(PortView::kExamined)) {
    struct stat status{};
    port.set(PortView::kExamined);
    port.set(PortView::kNeverBlocks,
             port.is_in_memory() || (fcntl(port.descriptor(), F_GETFL) & O_NONBLOCK) != 0 ||
                 (fstat(port.descriptor(), &status) == 0 && S_ISREG(status.st_mode)));
  }
  return port.has(PortView::kNeverBlocks);
}

// As `read` does, from the descriptor or from the other end of a pipe in memory.
ssize_t read_source(PortView port, char* out, size_t wanted) {
  if (!port.is_in_memory()) return read(port.descriptor(), out, wanted);
  const PortView source(port.field(PortView::kSource));
  const size_t count = source.unsent().copy(out, wanted);
  source.mark_sent(count);
  errno = EAGAIN;
  return count != 0 || source.has(PortView::kClosed) ? static_cast<ssize_t>(count) : -1;
}

// Returns #f, with errno set, if it is to be tried again.
Value read_once(Vm* vm, PortView port) {
  const bool at_start = port.has(PortView::kAtStart);
  if (!at_start && !make_room_for_input(vm, port)) return fail_out_of_memory(vm);
  const size_t wanted = std::min(
      (port.capacity() - port.limit()) / (port.has(PortView::kLatin1) ? 2 : 1), kTransferBytes);
  const ssize_t count = read_source(port, port.bytes() + port.limit(), wanted);
  if (count < 0) {
    if (errno == EAGAIN || errno == EINTR) return JIRD_FALSE;
    return fail_with_errno(vm, "read", errno, port.field(JIRD_PORT_NAME));
  }
  port.set(PortView::kAtEnd, count == 0);
  port.set_limit(port.limit() + (converts_text(port) ? convert_input(port, count) : count));
  if (at_start) skip_byte_order_mark(port);
  return JIRD_VOID;
}

// Hands on the first part of the output. Returns 0 or an errno.
int write_part(PortView port) {
  std::string_view part = port.unsent();
  const bool converts = converts_text(port);
  if (converts || !never_blocks(port)) {
    if (!is_ready_now(port.descriptor(), true)) return EAGAIN;
    // A descriptor that is ready takes this much without waiting.
    size_t size = std::min<size_t>(part.size(), converts ? PIPE_BUF / 2 : PIPE_BUF);
    while (converts && size < part.size() && is_continuation_byte(part[size])) --size;
    part = part.substr(0, size);
  }
  auto count = static_cast<ssize_t>(part.size());
  if (converts) {
    if (const int error = write_converted(port, part); error != 0) return error;
  } else if (count = write(port.descriptor(), part.data(), part.size()); count < 0) {
    return errno == EINTR ? 0 : errno;
  }
  port.mark_sent(count);
  return 0;
}

}  // namespace

Value fail_with_errno(Vm* vm, const char* action, int error, Value name, ErrorKind kind) {
  return fail_os(vm, std::string("cannot ") + action + " (" + std::strerror(error) + "):", {name},
                 error, kind);
}

int write_all(int descriptor, std::string_view rest) {
  while (!rest.empty()) {
    const ssize_t count = write(descriptor, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(count);
    } else if (!should_retry(descriptor, POLLOUT)) {
      return errno;
    }
  }
  return 0;
}

int write_pending(PortView port) {
  const PortsInFlux in_flux;
  const std::string_view pending = port.unsent();
  port.restart();
  return converts_text(port) ? write_converted(port, pending)
                             : write_all(port.descriptor(), pending);
}

int write_without_waiting(PortView port) {
  const PortsInFlux in_flux;
  int error = 0;
  while (error == 0 && !port.unsent().empty()) error = write_part(port);
  if (error == EAGAIN) {
    port.set(PortView::kStalled);
  } else {
    port.restart();
  }
  return error;
}

Value read_without_waiting(Vm* vm, PortView port) {
  return never_blocks(port) || is_ready_now(port.descriptor(), false) ? read_once(vm, port)
                                                                      : JIRD_FALSE;
}

bool is_ready_now(int descriptor, bool writes) {
  return wait_for(descriptor, writes ? POLLOUT : POLLIN, 0);
}

std::optional<PortView> prompt_of(Vm* vm, PortView input) {
  const Value output = input.has(PortView::kStandard) ? vm->roots[JIRD_ROOT_STDOUT] : input.value();
  if (output == JIRD_FALSE || jird_output_port_open_p(vm, output) == JIRD_FALSE) return {};
  const PortView side = PortView(output).output_side();
  return side.is_in_memory() ? std::nullopt : std::optional(side);
}

}  // namespace jird

using namespace jird;

Value jird_fill_port(Vm* vm, Value object) {
  const PortView port(object);
  if (port.has(PortView::kAtEnd | PortView::kClosed)) return JIRD_VOID;
  const auto prompt = prompt_of(vm, port);
  if (prompt && jird_drain_port(vm, prompt->value()) == JIRD_FAILED) return JIRD_FAILED;
  // Where there are threads, a FIFO may be open before it has a writer.
  const auto attempt = state_of(vm).scheduler != nullptr ? read_without_waiting : read_once;
  Value outcome = JIRD_FALSE;
  while ((outcome = attempt(vm, port)) == JIRD_FALSE) {
    if (state_of(vm).is_interrupted) return fail(vm, "interrupted");
    wait_for(port.descriptor(), POLLIN, kForever);
  }
  return outcome;
}

Value jird_fill_is_ready_p(Vm* vm, Value object) {
  const PortView port(object);
  if (port.has(PortView::kAtEnd)) return JIRD_TRUE;
  if (!port.is_in_memory()) return jird_boolean(is_ready_now(port.descriptor(), false));
  const PortView source(port.field(PortView::kSource));
  return jird_boolean(!source.unsent().empty() || source.has(PortView::kClosed));
}

Value jird_drain_port(Vm* vm, Value object) {
  const PortView port = PortView(object).output_side();
  if (!port.is_output()) return fail_expected(vm, "an output port", object);
  if (port.has(PortView::kClosed)) return port.fail_not_open_for(vm, port.mode());
  wake_pipe_readers(vm, port);
  if (port.is_in_memory()) return JIRD_VOID;
  const int error = write_pending(port);
  if (port.capacity() > kMaxIdleBufferBytes) port.replace_buffer(vm, kFirstFileBufferBytes, {});
  return error == 0 ? JIRD_VOID : fail_with_errno(vm, "write", error, port.field(JIRD_PORT_NAME));
}
