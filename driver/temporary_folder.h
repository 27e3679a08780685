#pragma once

#include <filesystem>

#include "backend/interruption.h"

namespace jird {

// $TMPDIR, or else /tmp.
std::filesystem::path temporary_dir();

// A new private folder, removed with its contents on destruction. Ctrl-C waits for that, so keep
// one only while files are written or the C compiler runs.
class TemporaryFolder {
 public:
  // Throws `std::runtime_error` if `parent` cannot be written.
  explicit TemporaryFolder(const std::filesystem::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  DeferredSignals deferred_;
  std::filesystem::path path_;
};

}  // namespace jird
