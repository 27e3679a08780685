#include "backend/files.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <cerrno>
#include <fstream>
#include <stdexcept>

namespace jird {

namespace fs = std::filesystem;

void throw_file_error(std::string_view verb, const fs::path& file, std::error_code cause) {
  throw std::runtime_error(fmt::format("cannot {} {}: {}", verb, file.string(), cause.message()));
}

void throw_file_error(std::string_view verb, const fs::path& file) {
  throw_file_error(verb, file, std::error_code(errno, std::generic_category()));
}

std::string read_whole_file(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw_file_error("read", file);
  std::string text(fs::file_size(file), '\0');
  if (!stream.read(text.data(), std::ssize(text))) throw_file_error("read", file);
  return text;
}

void write_whole_file(const fs::path& file, std::string_view text) {
  std::ofstream stream(file, std::ios::binary);
  stream << text;
  stream.close();
  if (!stream) throw_file_error("write", file);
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

bool mark_used(const fs::path& file) {
  std::error_code error;
  // A power failure can leave an empty file behind a finished rename.
  if (fs::file_size(file, error) == 0 || error) return false;
  fs::last_write_time(file, fs::file_time_type::clock::now(), error);
  return !error;
}

}  // namespace jird
