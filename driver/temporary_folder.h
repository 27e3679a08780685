#pragma once

#include <filesystem>

namespace jird {

// A new private folder, removed with its contents on destruction.
class TemporaryFolder {
 public:
  // Throws `std::runtime_error` if `parent` cannot be written.
  explicit TemporaryFolder(const std::filesystem::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace jird
