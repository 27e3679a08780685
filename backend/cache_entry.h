// The files of a cache. Each ends in a checksum of its name and content, which linkers and loaders
// ignore. They enter by rename and are read whole, so any process may remove any at any time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace jird {

// The size of this file, in a cache's folder, is about the number of blocks that the cache takes.
// Appending to it needs no lock, and reading it no look at the other files.
inline constexpr std::string_view kCacheTally = "tally";
inline constexpr uintmax_t kCacheBlockBytes = 4096;

inline uintmax_t cache_blocks(uintmax_t bytes) {
  return (bytes + kCacheBlockBytes - 1) / kCacheBlockBytes;
}

// Gives nothing if the file is missing or damaged. Otherwise it now counts as the latest used.
std::optional<std::string> load_entry(const std::filesystem::path& entry);
// The file can be executed.
void store_entry(const std::filesystem::path& entry, std::string_view bytes);

}  // namespace jird
