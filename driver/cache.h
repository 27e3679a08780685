// The cache of objects and executables: one flat folder of files named by content. Several
// processes may use it at once, with no lock (backend/cache_entry.h).
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "driver/temporary_folder.h"

namespace jird {

inline constexpr const char* kCacheLimitVariable = "JIRD_CACHE_MAX";
inline constexpr uintmax_t kCacheMegabytes = 512;  // without that

// $XDG_CACHE_HOME/jird or ~/.cache/jird, which may not exist yet. Empty if there is no home.
std::filesystem::path cache_dir();

class Cache {
 public:
  // Throws `std::runtime_error` if `dir` cannot be written. If it is empty, the cache is a
  // temporary folder that goes with this object.
  explicit Cache(std::filesystem::path dir = cache_dir());

  [[nodiscard]] const std::filesystem::path& dir() const { return dir_; }
  // For unfinished files. It is inside `dir`.
  [[nodiscard]] const std::filesystem::path& scratch_dir() const { return scratch_->path(); }

  // The bytes of the entry `name`. If that is missing, it becomes a copy of the file from `make`.
  std::string fetch_or_make(const std::string& name,
                            const std::function<std::filesystem::path()>& make) const;

  // Call after adding files. It looks at the folder only if that may be near its limit.
  void prune_if_due() const;

 private:
  std::filesystem::path dir_;
  uintmax_t max_bytes_;
  std::unique_ptr<TemporaryFolder> scratch_;
};

// Removes the least recently used files until the rest fit in `max_bytes`, and what killed builds
// have left.
void prune_cache(const std::filesystem::path& dir, uintmax_t max_bytes);

}  // namespace jird
