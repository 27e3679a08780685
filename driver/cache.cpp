#include "driver/cache.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <functional>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backend/cache_entry.h"
#include "backend/files.h"
#include "runtime/settings.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours kAbandonedAfter{24};
constexpr std::chrono::hours kRecountAfter{1};

struct Kept {
  fs::path path;
  fs::file_time_type used;
  uintmax_t blocks;
};

fs::file_time_type now() { return fs::file_time_type::clock::now(); }

uintmax_t cache_limit() {
  const std::string_view given = environment_variable(kCacheLimitVariable);
  if (given.empty()) return kCacheMegabytes << 20;
  const std::optional<size_t> size = parse_size(given);
  if (!size) throw std::runtime_error("JIRD_CACHE_MAX must be a size, such as 512M");
  return *size;
}

// It removes the unfinished work that nobody has touched for long.
std::vector<Kept> list_cache(const fs::path& dir) {
  std::vector<Kept> all;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(dir, error)) {
    const fs::file_time_type used = entry.last_write_time(error);
    if (error) continue;
    if (entry.path().filename().native().starts_with(kTemporaryPrefix)) {
      if (used < now() - kAbandonedAfter) fs::remove_all(entry, error);
    } else if (const uintmax_t bytes = entry.file_size(error); !error) {
      all.push_back({entry, used, cache_blocks(bytes)});
    }
  }
  return all;
}

}  // namespace

fs::path cache_dir() {
  // The XDG specification says to ignore a relative path.
  const fs::path cache_home = environment_variable("XDG_CACHE_HOME");
  if (cache_home.is_absolute()) return cache_home / "jird";
  const fs::path home = environment_variable("HOME");
  return home.is_absolute() ? home / ".cache/jird" : fs::path();
}

Cache::Cache(fs::path dir) : dir_(std::move(dir)), max_bytes_(cache_limit()) {
  if (dir_.empty()) {
    scratch_ = std::make_unique<TemporaryFolder>(temporary_dir());
    dir_ = scratch_->path();
    return;
  }
  try {
    make_folders(dir_);
    scratch_ = std::make_unique<TemporaryFolder>(dir_);
  } catch (const FileError& error) {
    if (dir_ != cache_dir()) throw;
    throw std::runtime_error(
        fmt::format("cannot write in the cache {}: {}\nSet XDG_CACHE_HOME to a folder that can be "
                    "written.",
                    dir_.string(), error.cause.message()));
  }
}

std::string Cache::fetch_or_make(const std::string& name,
                                 const std::function<fs::path()>& make) const {
  if (std::optional<std::string> kept = load_entry(dir_ / name)) return std::move(*kept);
  std::string bytes = read_whole_file(make());
  store_entry(dir_ / name, bytes);
  return bytes;
}

// The last tenth is room for interface files, which the tally learns of only here.
void Cache::prune_if_due() const {
  const fs::path stamp = dir_ / "last-pruned";
  std::error_code ignored;
  const uintmax_t blocks = fs::file_size(dir_ / kCacheTally, ignored);
  if (blocks <= max_bytes_ / 10 * 9 / kCacheBlockBytes &&
      fs::last_write_time(stamp, ignored) > now() - kRecountAfter) {
    return;
  }
  std::ofstream(stamp).close();
  prune_cache(dir_, max_bytes_ / 10 * 8);
}

// Errors are ignored here, since another process may be removing the same files.
void prune_cache(const fs::path& dir, uintmax_t max_bytes) {
  std::vector<Kept> all = list_cache(dir);
  std::ranges::sort(all, std::greater(), &Kept::used);
  const fs::path tally = dir / kCacheTally;
  std::error_code ignored;
  uintmax_t seen = 0;
  uintmax_t left = 0;
  for (const Kept& kept : all) {
    seen += kept.blocks;
    if (seen * kCacheBlockBytes <= max_bytes || kept.path == tally) {
      left += kept.blocks;
    } else {
      fs::remove(kept.path, ignored);
    }
  }
  std::ofstream(tally, std::ios::app).close();
  fs::resize_file(tally, left, ignored);
}

}  // namespace jird
