#include "backend/cache_entry.h"

#include <fstream>

#include "backend/files.h"
#include "frontend/interface/file.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

std::string checksum_of(const fs::path& entry, std::string_view bytes) {
  return digest(digest(bytes) + entry.filename().string());
}

}  // namespace

std::optional<std::string> load_entry(const fs::path& entry) {
  std::optional<std::string> bytes = interface::read_file(entry);
  if (!bytes || bytes->size() < kDigestSize) return std::nullopt;
  const std::string checksum = bytes->substr(bytes->size() - kDigestSize);
  bytes->resize(bytes->size() - kDigestSize);
  if (checksum != checksum_of(entry, *bytes)) return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
  return bytes;
}

void store_entry(const fs::path& entry, std::string_view bytes) {
  std::error_code ignored;
  if (fs::is_directory(fs::symlink_status(entry, ignored))) fs::remove_all(entry, ignored);
  publish_file(entry, std::string(bytes) + checksum_of(entry, bytes), fs::perms::all);
  std::ofstream(entry.parent_path() / kCacheTally, std::ios::app)
      << std::string(cache_blocks(bytes.size() + kDigestSize), '\0');
}

}  // namespace jird
