// The primitives that take a path.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <string>

#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

using namespace jird;

namespace {

// The system would take a NUL for the end of the path, and act on another file.
std::optional<std::string> system_path(Vm* vm, Value path) {
  std::string text = string_to_utf8(path);
  if (text.find('\0') == std::string::npos) return text;
  fail(vm, "a path cannot hold a NUL character:", {path}, ErrorKind::File);
  return std::nullopt;
}

bool is_directory(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode);
}

// A shell's usual allowance is just 1,024 or fewer.
bool allow_more_descriptors() {
  rlimit limit{};
  const bool has_more = getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max;
  limit.rlim_cur = std::min(2 * limit.rlim_cur + 1, limit.rlim_max);
  return has_more && setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

Value open_file(Vm* vm, Value path, jird_port_mode mode, int flags) {
  const auto text = system_path(vm, path);
  if (!text) return JIRD_FAILED;
  int descriptor = 0;
  while ((descriptor = open(text->c_str(), flags | O_CLOEXEC, 0666)) < 0) {
    const int error = errno;
    if (error == EINTR || (error == EMFILE && allow_more_descriptors())) continue;
    return fail_with_errno(vm, "open", error, path, ErrorKind::File);
  }
  if (is_directory(descriptor)) {
    close(descriptor);
    return fail_with_errno(vm, "open", EISDIR, path, ErrorKind::File);
  }
  return PortView::make(vm, mode, kFirstFileBufferBytes, descriptor, 0, make_string(vm, *text))
      .value();
}

constexpr int kOverwrite = O_WRONLY | O_CREAT | O_TRUNC;

}  // namespace

Value jird_open_input_file(Vm* vm, Value path) {
  return open_file(vm, path, JIRD_TEXT_INPUT, O_RDONLY);
}

Value jird_open_binary_input_file(Vm* vm, Value path) {
  return open_file(vm, path, JIRD_BINARY_INPUT, O_RDONLY);
}

Value jird_open_output_file(Vm* vm, Value path) {
  return open_file(vm, path, JIRD_TEXT_OUTPUT, kOverwrite);
}

Value jird_open_binary_output_file(Vm* vm, Value path) {
  return open_file(vm, path, JIRD_BINARY_OUTPUT, kOverwrite);
}

Value jird_file_exists_p(Vm* vm, Value path) {
  const auto text = system_path(vm, path);
  return text ? jird_boolean(access(text->c_str(), F_OK) == 0) : JIRD_FAILED;
}

Value jird_delete_file(Vm* vm, Value path) {
  const auto text = system_path(vm, path);
  if (!text) return JIRD_FAILED;
  if (unlink(text->c_str()) != 0)
    return fail_with_errno(vm, "delete", errno, path, ErrorKind::File);
  return JIRD_VOID;
}
