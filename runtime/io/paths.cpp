#include "runtime/io/paths.h"

#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "runtime/io/port_view.h"
#include "runtime/os/executable.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

// The key of `current-directory` among the bindings of parameters. The ports have 0 to 2.
constexpr int kDirectoryKey = 3;

std::string with_slash(const std::string& directory) {
  return directory.ends_with('/') ? directory : directory + '/';
}

std::string without_last_part(const std::string& path) { return path.substr(0, path.rfind('/')); }

// The directory that `~name` stands for, or nothing. `~~` is the installation.
std::string home_of(const std::string& name) {
  if (name.starts_with('~')) {
    const char* home = std::getenv("GERBIL_HOME");
    return with_slash(home != nullptr ? home
                                      : without_last_part(without_last_part(executable_path()))) +
           name.substr(1);
  }
  if (const char* home = std::getenv("HOME"); name.empty() && home != nullptr) return home;
  const passwd* user = name.empty() ? getpwuid(getuid()) : getpwnam(name.c_str());
  return user != nullptr ? user->pw_dir : "";
}

std::optional<std::string> replace_tilde(Vm* vm, Value path) {
  auto text = system_text(vm, path);
  if (!text || !text->starts_with('~')) return text;
  const size_t end = std::min(text->find('/'), text->size());
  const std::string home = home_of(text->substr(1, end - 1));
  if (!home.empty()) return with_slash(home) + text->substr(std::min(end + 1, text->size()));
  fail(vm, "there is no such home directory:", {path}, ErrorKind::File);
  return std::nullopt;
}

std::optional<std::string> under_directory(Vm* vm, std::optional<std::string> path) {
  if (!path || path->empty() || path->starts_with('/')) return path;
  return bound_directory(vm) + *path;
}

std::optional<std::string> resolve(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  if (realpath(path.empty() ? "." : path.c_str(), resolved.data()) == nullptr) return std::nullopt;
  struct stat status{};
  const bool needs_slash = stat(resolved.data(), &status) == 0 && S_ISDIR(status.st_mode);
  return needs_slash ? with_slash(resolved.data()) : resolved.data();
}

// The working directory with a final slash, or else an errno.
struct WorkingDirectory {
  std::string path;
  int error = 0;

  WorkingDirectory() {
    std::array<char, PATH_MAX> text{};
    if (getcwd(text.data(), text.size()) == nullptr) {
      error = errno;
    } else {
      path = with_slash(text.data());
    }
  }

  Value to_scheme(Vm* vm) const {
    if (error == 0) return make_string(vm, path);
    return fail_with_errno(vm, "find", error, make_string(vm, "."), ErrorKind::File);
  }
};

// It is found only when it is asked for, or about to change.
const WorkingDirectory& initial_directory() {
  static const WorkingDirectory directory;
  return directory;
}

}  // namespace

// The system would take a NUL for the end, and act on something else.
std::optional<std::string> system_text(Vm* vm, Value string) {
  std::string text = string_to_utf8(string);
  if (text.find('\0') == std::string::npos) return text;
  fail(vm, "the system cannot take a NUL character:", {string}, ErrorKind::File);
  return std::nullopt;
}

std::optional<std::string> system_path(Vm* vm, Value path) {
  return under_directory(vm, system_text(vm, path));
}

std::optional<std::string> expanded_path(Vm* vm, Value path) {
  if (string_size(path) == 0) return bound_directory(vm) + "./";
  return under_directory(vm, replace_tilde(vm, path));
}

std::string bound_directory(Vm* vm) {
  for (Value rest = vm->roots[JIRD_ROOT_PARAMETERS]; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
    const Value binding = JIRD_CAR(rest);
    if (JIRD_CAR(binding) == jird_fixnum(kDirectoryKey)) return string_to_utf8(JIRD_CDR(binding));
  }
  return "";
}

bool is_directory(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode);
}

Value fail_on_path(Vm* vm, const char* action, Value path) {
  return fail_with_errno(vm, action, errno, path, ErrorKind::File);
}

}  // namespace jird

using namespace jird;

Value jird_expand_home(Vm* vm, Value path) {
  const auto text = replace_tilde(vm, path);
  return text ? make_string(vm, *text) : JIRD_FAILED;
}

Value jird_current_directory(Vm* vm) {
  const std::string bound = bound_directory(vm);
  return bound.empty() ? WorkingDirectory().to_scheme(vm) : make_string(vm, bound);
}

Value jird_initial_directory(Vm* vm) { return initial_directory().to_scheme(vm); }

Value jird_change_directory(Vm* vm, Value path) {
  const auto text = expanded_path(vm, path);
  if (!text) return JIRD_FAILED;
  initial_directory();
  return chdir(text->c_str()) == 0 ? JIRD_VOID : fail_on_path(vm, "enter", path);
}

// The last part need not exist.
Value jird_real_path(Vm* vm, Value path) {
  const auto text = expanded_path(vm, path);
  if (!text) return JIRD_FAILED;
  if (const auto whole = resolve(*text)) return make_string(vm, *whole);
  const size_t name_start = text->rfind('/') + 1;
  const auto directory = errno == ENOENT ? resolve(text->substr(0, name_start)) : std::nullopt;
  if (!directory) return fail_on_path(vm, "resolve", path);
  return make_string(vm, *directory + text->substr(name_start));
}

Value jird_executable_path(Vm* vm) {
  const std::string path = executable_path();
  return path.empty() ? fail(vm, "the system does not say where the executable is")
                      : make_string(vm, path);
}
