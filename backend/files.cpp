#include "backend/files.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <utility>

#include "backend/interruption.h"
#include "frontend/interface/file.h"

namespace jird {

namespace fs = std::filesystem;

void throw_file_error(std::string_view verb, const fs::path& file, std::error_code cause) {
  throw FileError(fmt::format("cannot {} {}: {}", verb, file.string(), cause.message()), cause);
}

void throw_file_error(std::string_view verb, const fs::path& file) {
  throw_file_error(verb, file, std::error_code(errno, std::generic_category()));
}

std::string read_whole_file(const fs::path& file) {
  errno = EINVAL;  // stands if the path leads to something other than a file
  std::optional<std::string> text = interface::read_file(file);
  if (!text) throw_file_error("read", file);
  return std::move(*text);
}

void write_whole_file(const fs::path& file, std::string_view text, fs::perms permissions) {
  if (const std::error_code error = write_file(file, text, permissions)) {
    throw_file_error("write", file, error);
  }
}

void publish_file(const fs::path& file, std::string_view bytes, fs::perms permissions) {
  const DeferredSignals deferred;
  if (const std::error_code error = replace_file(file, bytes, permissions)) {
    throw_file_error("write", file, error);
  }
}

void make_folders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw_file_error("make the folder", folder, error);
}

void write_standard_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_file_error("write", "the standard output");
  }
}

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string digest(const std::vector<std::string>& parts) {
  std::string joined;
  for (const std::string& part : parts) joined.append(part).push_back('\0');
  return digest(joined);
}

std::string stamp(const std::filesystem::path& file) {
  return fmt::format("{} {} {}", std::filesystem::canonical(file).string(),
                     std::filesystem::file_size(file),
                     std::filesystem::last_write_time(file).time_since_epoch().count());
}

}  // namespace jird
