// A folder that holds a target's headers and libraries, laid out as on the target.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/os/platform.h"

namespace jird {

class Sysroot {
 public:
  // An empty `root` stands for none, which has nothing.
  Sysroot(const std::filesystem::path& root, const Platform& platform);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& header_dirs() const { return headers_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& library_dirs() const {
    return libraries_;
  }

  // The C and C++ libraries, without which clang cannot build against it.
  [[nodiscard]] bool has_standard_libraries() const;
  [[nodiscard]] bool has_header(std::string_view name) const;
  // libNAME.so, or else libNAME.a. Empty if there is none.
  [[nodiscard]] std::filesystem::path library(std::string_view name, bool only_archive) const;

 private:
  [[nodiscard]] std::filesystem::path resolve(std::filesystem::path file) const;

  std::filesystem::path root_;
  std::vector<std::filesystem::path> headers_;
  std::vector<std::filesystem::path> libraries_;
};

}  // namespace jird
