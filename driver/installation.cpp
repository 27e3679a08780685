#include "driver/installation.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "backend/unit_plan.h"
#include "driver/cache.h"
#include "frontend/libraries/features.h"
#include "runtime/os/executable.h"
#include "runtime/os/platform.h"

namespace jird {

namespace fs = std::filesystem;

namespace {

bool is_unavailable(const fs::path& file) {
  const std::string feature = feature_needed_by(file);
  return !feature.empty() && std::ranges::count(this_platform().features(), feature) == 0;
}

}  // namespace

fs::path support_dir() {
  fs::path dir = fs::canonical(executable_path()).parent_path().parent_path() / "lib/jird";
  if (!fs::is_directory(dir / "stdlib")) {
    throw std::runtime_error(
        fmt::format("jird's libraries are not in {}\nTo put jird elsewhere, use `make install` or "
                    "a symbolic link.",
                    dir.string()));
  }
  return dir;
}

SearchPath search_path(const std::vector<std::string>& library_dirs) {
  const fs::path support = support_dir();
  return {.stdlib_dir = fs::canonical(support / "stdlib"),
          .library_dirs = {library_dirs.begin(), library_dirs.end()},
          .stdlib_interface_dir = support / "modules",
          .user_interface_dir = cache_dir()};
}

std::vector<std::string> library_modules(LibraryPart part) {
  const fs::path folder = support_dir() / "stdlib";
  std::vector<std::string> ids;
  for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
    if (file.extension() != ".ss" && file.extension() != ".sld") continue;
    const std::string id = file.lexically_relative(folder).replace_extension();
    if (is_in_prelude_unit(id) != (part == LibraryPart::Prelude)) continue;
    if (part == LibraryPart::Prelude || !is_unavailable(file)) ids.push_back(id);
  }
  std::ranges::sort(ids);
  return ids;
}

}  // namespace jird
