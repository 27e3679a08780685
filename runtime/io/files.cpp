// The primitives that open files, and the rest of (scheme file).
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <string>

#include "runtime/io/paths.h"
#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

struct Opening {
  int flags;  // for the system
  int port_flags = 0;
  mode_t permissions = 0666;
  bool can_retry = false;  // the caller takes #f to mean that a FIFO has no reader yet
};

// To open a FIFO waits for its other end, which another thread may be about to open. A reader can
// wait in its first read instead.
bool must_not_wait(Vm* vm, const std::string& path, const Opening& how) {
  struct stat status{};
  return state_of(vm).scheduler != nullptr && ((how.flags & O_WRONLY) == 0 || how.can_retry) &&
         stat(path.c_str(), &status) == 0 && S_ISFIFO(status.st_mode);
}

Value open_file(Vm* vm, Value path, const std::optional<std::string>& text, jird_port_mode mode,
                Opening how) {
  if (!text) return JIRD_FAILED;
  const bool is_prompt = must_not_wait(vm, *text, how);
  const int flags = how.flags | O_CLOEXEC | (is_prompt ? O_NONBLOCK : 0);
  int descriptor = 0;
  while ((descriptor = open(text->c_str(), flags, how.permissions)) < 0) {
    const int error = errno;
    if (error == EINTR) continue;
    if (error == ENXIO && is_prompt) return JIRD_FALSE;
    return fail_with_errno(vm, "open", error, path, ErrorKind::File);
  }
  // So the port polls before it reads, and takes no missing writer for the end.
  if (is_prompt) fcntl(descriptor, F_SETFL, how.flags);
  if (is_directory(descriptor)) {
    close(descriptor);
    return fail_with_errno(vm, "open", EISDIR, path, ErrorKind::File);
  }
  return PortView::make(vm, mode, kFirstFileBufferBytes, descriptor, how.port_flags,
                        make_string(vm, *text))
      .value();
}

constexpr int kOverwrite = O_WRONLY | O_CREAT | O_TRUNC;

enum OpenOption : uint8_t {
  kOutput = 1,
  kAppend = 2,
  kMayCreate = 4,
  kMustCreate = 8,
  kTruncate = 16
};

}  // namespace

Value jird_open_input_file(Vm* vm, Value path) {
  return open_file(vm, path, system_path(vm, path), JIRD_TEXT_INPUT, {O_RDONLY});
}

Value jird_open_binary_input_file(Vm* vm, Value path) {
  return open_file(vm, path, system_path(vm, path), JIRD_BINARY_INPUT, {O_RDONLY});
}

Value jird_open_output_file(Vm* vm, Value path) {
  return open_file(vm, path, system_path(vm, path), JIRD_TEXT_OUTPUT, {kOverwrite});
}

Value jird_open_binary_output_file(Vm* vm, Value path) {
  return open_file(vm, path, system_path(vm, path), JIRD_BINARY_OUTPUT, {kOverwrite});
}

Value jird_open_with(Vm* vm, Value path, Value options, Value permissions) {
  const auto flag = [&](OpenOption option, int flags) {
    return (to_size(options) & option) != 0 ? flags : 0;
  };
  const int flags = flag(kOutput, O_WRONLY) | flag(kAppend, O_APPEND) | flag(kMayCreate, O_CREAT) |
                    flag(kMustCreate, O_CREAT | O_EXCL) | flag(kTruncate, O_TRUNC);
  return open_file(
      vm, path, expanded_path(vm, path),
      (flags & O_WRONLY) != 0 ? JIRD_TEXT_OUTPUT : JIRD_TEXT_INPUT,
      {flags, PortView::kTextAndBytes, static_cast<mode_t>(to_size(permissions)), true});
}

Value jird_file_exists_p(Vm* vm, Value path) {
  const auto text = system_path(vm, path);
  return text ? jird_boolean(access(text->c_str(), F_OK) == 0) : JIRD_FAILED;
}

Value jird_delete_file(Vm* vm, Value path) {
  const auto text = system_path(vm, path);
  if (!text) return JIRD_FAILED;
  return unlink(text->c_str()) == 0 ? JIRD_VOID : fail_on_path(vm, "delete", path);
}
