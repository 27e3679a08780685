#include "backend/sysroot.h"

#include <algorithm>

namespace jird {

namespace fs = std::filesystem;

Sysroot::Sysroot(const fs::path& root, const Platform& platform) {
  if (root.empty()) return;
  root_ = fs::canonical(root);
  // Debian keeps the files of each platform in folders of its name. The BSDs' packages are in the
  // last two.
  for (const char* prefix : {"usr", ".", "usr/local", "usr/pkg"}) {
    const auto add = [&](std::vector<fs::path>& dirs, const fs::path& dir) {
      const fs::path found = (root_ / prefix / dir).lexically_normal();
      if (fs::is_directory(found)) dirs.push_back(found);
    };
    add(headers_, fs::path("include") / platform.name());
    add(headers_, "include");
    add(libraries_, fs::path("lib") / platform.name());
    add(libraries_, "lib64");
    add(libraries_, "lib");
  }
}

bool Sysroot::has_standard_libraries() const {
  const fs::path headers = root_ / "usr/include";
  return !root_.empty() && fs::exists(headers / "stdio.h") &&
         (fs::exists(headers / "c++") || fs::exists(headers / "g++"));
}

bool Sysroot::has_header(std::string_view name) const {
  return std::ranges::any_of(headers_, [&](const fs::path& dir) { return fs::exists(dir / name); });
}

fs::path Sysroot::library(std::string_view name, bool only_archive) const {
  for (const std::string_view extension : {".so", ".a"}) {
    if (only_archive && extension != ".a") continue;
    for (const fs::path& dir : libraries_) {
      fs::path file = resolve(dir / std::string("lib").append(name).append(extension));
      if (!file.empty()) return file;
    }
  }
  return {};
}

// An absolute link means a file of the target, and not one of this machine.
fs::path Sysroot::resolve(fs::path file) const {
  constexpr int kMostLinks = 16;
  for (int links = 0; links < kMostLinks; ++links) {
    if (!fs::is_symlink(file)) return fs::is_regular_file(file) ? file : "";
    const fs::path link = fs::read_symlink(file);
    file = link.is_absolute() ? root_ / link.relative_path() : file.parent_path() / link;
  }
  return {};
}

}  // namespace jird
