// The primitives that open files, and the rest of (scheme file).
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <string>

#include "runtime/io/open_files.h"
#include "runtime/io/paths.h"
#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

bool is_directory(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode);
}

struct Opening {
  int flags;  // for the system
  int port_flags = 0;
  mode_t permissions = 0666;
};

Value open_file(Vm* vm, Value path, const std::optional<std::string>& text, jird_port_mode mode,
                Opening how) {
  if (!text) return JIRD_FAILED;
  int descriptor = 0;
  while ((descriptor = open(text->c_str(), how.flags | O_CLOEXEC, how.permissions)) < 0) {
    const int error = errno;
    if (error == EINTR || (error == EMFILE && allow_more_descriptors())) continue;
    return fail_with_errno(vm, "open", error, path, ErrorKind::File);
  }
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
  return open_file(vm, path, expanded_path(vm, path),
                   (flags & O_WRONLY) != 0 ? JIRD_TEXT_OUTPUT : JIRD_TEXT_INPUT,
                   {flags, PortView::kTextAndBytes, static_cast<mode_t>(to_size(permissions))});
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
