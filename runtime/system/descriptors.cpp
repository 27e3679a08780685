// System calls on files and pipes.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "runtime/io/ending.h"
#include "runtime/io/paths.h"
#include "runtime/system/calls.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/devices.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

template <typename Transfer>
Value transfer(Vm* vm, Value device, Value bytes, Value start, Value end, Transfer call) {
  const auto range = check_range(vm, start, end, jird_length_of(bytes));
  if (!range) return JIRD_FAILED;
  return outcome_of(
      [&] { return call(descriptor_of(device), jird_bytes(bytes) + range->start, range->size()); });
}

}  // namespace

Value jird_os_describe_error(Vm* vm, Value error) {
  return make_string(vm, std::strerror(to_int(error)));
}

Value jird_os_parent_id(Vm* vm) { return jird_fixnum(getppid()); }

Value jird_os_own(Vm* vm, Value descriptor, Value name) {
  return PortView::make(vm, JIRD_BINARY_INPUT, sizeof(Value), to_int(descriptor), 0, name).value();
}

Value jird_os_port(Vm* vm, Value descriptor, Value writes, Value name) {
  return PortView::make(vm, writes != JIRD_FALSE ? JIRD_TEXT_OUTPUT : JIRD_TEXT_INPUT,
                        kFirstFileBufferBytes, to_int(descriptor), PortView::kTextAndBytes, name)
      .value();
}

Value jird_os_open(Vm* vm, Value path, Value flags, Value permissions) {
  const auto text = expanded_path(vm, path);
  if (!text) return JIRD_FAILED;
  return outcome_of([&] {
    return open(text->c_str(), to_int(flags) | O_CLOEXEC | O_NONBLOCK, to_int(permissions));
  });
}

Value jird_os_pipe(Vm* vm) {
  std::array<int, 2> ends{};
  const Value outcome = outcome_of([&] { return pipe2(ends.data(), O_CLOEXEC); });
  return is_refusal(outcome) ? outcome : make_pair(vm, jird_fixnum(ends[0]), jird_fixnum(ends[1]));
}

// An interrupted close has still given up the descriptor.
Value jird_os_close(Vm* vm, Value descriptor) {
  return close(to_int(descriptor)) == 0 || errno == EINTR ? jird_fixnum(0) : refusal(errno);
}

Value jird_os_read(Vm* vm, Value device, Value bytes, Value start, Value end) {
  return transfer(vm, device, bytes, start, end, read);
}

Value jird_os_write(Vm* vm, Value device, Value bytes, Value start, Value end) {
  [[maybe_unused]] static const bool kIsPrepared = (survive_broken_pipes(), true);
  return transfer(vm, device, bytes, start, end, write);
}

Value jird_os_seek(Vm* vm, Value device, Value distance, Value origin) {
  return outcome_of([&] {
    const off_t position =
        lseek(descriptor_of(device), jird_fixnum_value(distance), to_int(origin));
    if (jird_fits_fixnum(position)) return position;
    errno = EOVERFLOW;
    return off_t{-1};
  });
}

Value jird_os_sync(Vm* vm, Value device) {
  return outcome_of([&] { return fsync(descriptor_of(device)); });
}

Value jird_os_truncate(Vm* vm, Value device) {
  return outcome_of([&] { return ftruncate(descriptor_of(device), 0); });
}

Value jird_os_lock(Vm* vm, Value device, Value operation) {
  return outcome_of([&] { return flock(descriptor_of(device), to_int(operation) | LOCK_NB); });
}

// Other commands would take the argument for a pointer.
Value jird_os_control(Vm* vm, Value device, Value command, Value argument) {
  constexpr std::array kCommands{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL};
  if (std::ranges::count(kCommands, to_int(command)) == 0) return refusal(EINVAL);
  return outcome_of(
      [&] { return fcntl(descriptor_of(device), to_int(command), to_int(argument)); });
}
