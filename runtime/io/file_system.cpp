// The primitives on directories, links and the status of files.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "runtime/data/list.h"
#include "runtime/io/ending.h"
#include "runtime/io/paths.h"
#include "runtime/io/port_view.h"
#include "runtime/numbers/integer.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// `call` takes the path for the system, and returns 0 unless it has set `errno`.
template <typename Call>
Value act_on(Vm* vm, const char* action, Value path, Call call) {
  const auto text = expanded_path(vm, path);
  if (!text) return JIRD_FAILED;
  return call(text->c_str()) == 0 ? JIRD_VOID : fail_on_path(vm, action, path);
}

// The same for two paths. It blames the source if that is missing, and otherwise the target.
template <typename Call>
Value act_between(Vm* vm, const char* action, Value source, Value target, Call call) {
  const auto from = expanded_path(vm, source);
  if (!from) return JIRD_FAILED;
  if (struct stat status{}; lstat(from->c_str(), &status) != 0)
    return fail_on_path(vm, "find", source);
  return act_on(vm, action, target, [&](const char* to) { return call(from->c_str(), to); });
}

int get_status(const char* path, Value follows, struct stat& status) {
  return follows != JIRD_FALSE ? stat(path, &status) : lstat(path, &status);
}

const char* type_name(mode_t mode) {
  switch (mode & S_IFMT) {
    case S_IFREG:
      return "regular";
    case S_IFDIR:
      return "directory";
    case S_IFCHR:
      return "character-special";
    case S_IFBLK:
      return "block-special";
    case S_IFIFO:
      return "fifo";
    case S_IFLNK:
      return "symbolic-link";
    case S_IFSOCK:
      return "socket";
    default:
      return "unknown";
  }
}

timespec to_timespec(Value seconds) {
  constexpr double kFarthest = 0x1p62;
  const double x = std::fmin(std::fmax(jird_flonum_value(seconds), -kFarthest), kFarthest);
  const double whole = std::floor(x);
  return {static_cast<time_t>(whole), std::min(static_cast<long>((x - whole) * 1e9), 999'999'999L)};
}

// Returns 0 or an errno.
int copy_contents(int from, int to) {
  std::string buffer(kTransferBytes, '\0');
  while (!is_ending()) {
    const ssize_t count = read(from, buffer.data(), buffer.size());
    if (count == 0) return 0;
    const int error =
        count < 0 ? errno : write_all(to, {buffer.data(), static_cast<size_t>(count)});
    if (error != 0 && error != EINTR) return error;
  }
  return EINTR;
}

// A copy that fails leaves nothing behind, and neither does one that a signal ends.
int copy_to_new_file(int from, const char* path) {
  const PortsInFlux in_flux;
  struct stat status{};
  const int to = fstat(from, &status) != 0
                     ? -1
                     : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode & 0777);
  if (to < 0) return errno;
  int error = copy_contents(from, to);
  if (close(to) != 0 && error == 0) error = errno;
  if (error != 0) unlink(path);
  return error;
}

}  // namespace

Value jird_delete_path(Vm* vm, Value path) { return act_on(vm, "delete", path, unlink); }
Value jird_delete_directory(Vm* vm, Value path) { return act_on(vm, "delete", path, rmdir); }

Value jird_path_exists_p(Vm* vm, Value path, Value follows) {
  const auto text = expanded_path(vm, path);
  struct stat status{};
  return text ? jird_boolean(get_status(text->c_str(), follows, status) == 0) : JIRD_FAILED;
}

Value jird_file_status(Vm* vm, Value path, Value follows) {
  struct stat status{};
  if (act_on(vm, "examine", path,
             [&](const char* text) { return get_status(text, follows, status); }) == JIRD_FAILED) {
    return JIRD_FAILED;
  }
  const auto integer = [&](uint64_t n) { return integer_from_limbs(vm, false, {&n, 1}); };
  const auto seconds = [&](timespec time) {
    return jird_flonum(vm,
                       static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9);
  };
  const std::array fields{intern(vm, type_name(status.st_mode)),
                          integer(status.st_dev),
                          integer(status.st_ino),
                          integer(status.st_mode & 07777),
                          integer(status.st_nlink),
                          integer(status.st_uid),
                          integer(status.st_gid),
                          integer(status.st_size),
                          seconds(status.st_atim),
                          seconds(status.st_mtim),
                          seconds(status.st_ctim)};
  return jird_list_to_vector(vm, make_list(vm, fields));
}

Value jird_directory_names(Vm* vm, Value path) {
  ListBuilder names(vm);
  const Value outcome = act_on(vm, "list", path, [&](const char* text) {
    DIR* directory = opendir(text);
    if (directory == nullptr) return -1;
    // Only errno tells a failure from the end.
    while (const dirent* entry = (errno = 0, readdir(directory))) {
      names.add(make_string(vm, entry->d_name));
    }
    const int error = errno;
    closedir(directory);
    return errno = error;
  });
  const Value list = names.finish();
  return outcome == JIRD_FAILED ? outcome : list;
}

Value jird_make_directory(Vm* vm, Value path, Value permissions) {
  return act_on(vm, "create", path,
                [&](const char* text) { return mkdir(text, to_size(permissions)); });
}

Value jird_make_fifo(Vm* vm, Value path, Value permissions) {
  return act_on(vm, "create", path,
                [&](const char* text) { return mkfifo(text, to_size(permissions)); });
}

Value jird_make_unique_directory(Vm* vm, Value prefix, Value permissions) {
  auto path = expanded_path(vm, prefix);
  if (!path) return JIRD_FAILED;
  path->append("XXXXXX");
  if (mkdtemp(path->data()) == nullptr || chmod(path->c_str(), to_size(permissions)) != 0) {
    return fail_on_path(vm, "create", prefix);
  }
  return make_string(vm, *path);
}

Value jird_rename_path(Vm* vm, Value source, Value target, Value replaces) {
  return act_between(vm, "rename to", source, target, [&](const char* from, const char* to) {
    if (struct stat status{}; replaces != JIRD_FALSE || lstat(to, &status) != 0)
      return std::rename(from, to);
    return errno = EEXIST;
  });
}

Value jird_create_link(Vm* vm, Value source, Value target) {
  return act_between(vm, "create", source, target, link);
}

Value jird_create_symbolic_link(Vm* vm, Value content, Value path) {
  const auto text = system_text(vm, content);
  if (!text) return JIRD_FAILED;
  return act_on(vm, "create", path, [&](const char* name) { return symlink(text->c_str(), name); });
}

Value jird_link_target(Vm* vm, Value path) {
  std::array<char, PATH_MAX> content{};
  const Value outcome = act_on(vm, "read the link", path, [&](const char* text) {
    return readlink(text, content.data(), content.size() - 1) < 0 ? -1 : 0;
  });
  return outcome == JIRD_FAILED ? outcome : make_string(vm, content.data());
}

Value jird_copy_file(Vm* vm, Value source, Value target) {
  const auto text = expanded_path(vm, source);
  if (!text) return JIRD_FAILED;
  const int from = open(text->c_str(), O_RDONLY | O_CLOEXEC);
  if (from < 0) return fail_on_path(vm, "open", source);
  const auto copy = [&](const char* to) { return errno = copy_to_new_file(from, to); };
  const Value outcome = is_directory(from)
                            ? fail_with_errno(vm, "copy", EISDIR, source, ErrorKind::File)
                            : act_on(vm, "copy to", target, copy);
  close(from);
  return outcome;
}

Value jird_set_file_times(Vm* vm, Value path, Value read, Value changed) {
  const std::array times{to_timespec(read), to_timespec(changed)};
  return act_on(vm, "set the times of", path,
                [&](const char* text) { return utimensat(AT_FDCWD, text, times.data(), 0); });
}
