#include "driver/cache.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <vector>

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours kAbandonedAfter{24};

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::file_time_type now() { return fs::file_time_type::clock::now(); }

}  // namespace

fs::path cache_dir() {
  // The XDG specification says to ignore a relative path.
  const fs::path cache_home = from_environment("XDG_CACHE_HOME");
  if (cache_home.is_absolute()) return cache_home / "jird";
  const fs::path home = from_environment("HOME");
  return home.is_absolute() ? home / ".cache/jird" : fs::path();
}

Cache::Cache(fs::path dir) : dir_(std::move(dir)) {
  try {
    fs::create_directories(dir_);
    scratch_ = std::make_unique<TemporaryFolder>(dir_);
  } catch (const std::runtime_error&) {
    scratch_ = std::make_unique<TemporaryFolder>(fs::temp_directory_path());
    dir_ = scratch_->path();
  }
}

void Cache::prune_if_due() const {
  const fs::path stamp = dir_ / "last-pruned";
  std::error_code missing;
  const fs::file_time_type last = fs::last_write_time(stamp, missing);
  if (!missing && last > now() - kCacheGrace) return;
  std::ofstream(stamp) << '\n';
  prune_cache(dir_, kCacheMegabytes << 20);
}

// Errors are ignored here, since another process may be removing the same files.
void prune_cache(const fs::path& dir, uintmax_t max_bytes) {
  struct File {
    fs::file_time_type used;
    uintmax_t bytes;
    fs::path path;
  };
  std::vector<File> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(dir, error)) {
    const fs::file_time_type used = entry.last_write_time(error);
    if (error) continue;
    if (entry.is_directory(error)) {
      if (used < now() - kAbandonedAfter) fs::remove_all(entry, error);
    } else if (const uintmax_t bytes = entry.file_size(error); !error) {
      files.push_back({used, bytes, entry});
    }
  }

  std::ranges::sort(files, std::greater(), &File::used);
  uintmax_t total = 0;
  for (const File& file : files) {
    total += file.bytes;
    if (total > max_bytes && file.used < now() - kCacheGrace) fs::remove(file.path, error);
  }
}

}  // namespace jird
