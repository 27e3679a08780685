#include "frontend/replace_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdint>

namespace jird {
namespace {

namespace fs = std::filesystem;

std::error_code open_and_write(const fs::path& file, int flags, std::string_view bytes,
                               fs::perms permissions) {
  const int descriptor =
      open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, static_cast<mode_t>(permissions));
  if (descriptor < 0) return {errno, std::generic_category()};
  int cause = 0;
  while (!bytes.empty() && cause == 0) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) bytes.remove_prefix(written);
    if (written < 0 && errno != EINTR) cause = errno;
  }
  if (close(descriptor) != 0 && cause == 0) cause = errno;
  return {cause, std::generic_category()};
}

}  // namespace

std::error_code write_file(const fs::path& file, std::string_view bytes, fs::perms permissions) {
  return open_and_write(file, O_TRUNC, bytes, permissions);
}

// `mkstemp` would not heed the umask.
std::error_code replace_file(const fs::path& file, std::string_view bytes, fs::perms permissions) {
  static std::atomic<uint64_t> drafts = 0;
  fs::path draft;
  std::error_code error = std::make_error_code(std::errc::file_exists);
  while (error == std::errc::file_exists) {
    draft = file.parent_path() / fmt::format("{}{}-{}", kTemporaryPrefix, getpid(), drafts++);
    error = open_and_write(draft, O_EXCL, bytes, permissions);
  }
  if (!error) fs::rename(draft, file, error);
  if (error) unlink(draft.c_str());
  return error;
}

}  // namespace jird
