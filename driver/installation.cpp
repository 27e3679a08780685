#include "driver/installation.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "backend/unit_plan.h"
#include "driver/cache.h"
#include "runtime/os/executable.h"
#include "runtime/os/platform.h"

namespace jird {

namespace fs = std::filesystem;

namespace {

// Such a module starts with comments, and then a line (require FEATURE).
bool is_unavailable(const fs::path& file) {
  constexpr std::string_view kStart = "(require ";
  std::ifstream source(file);
  std::string line = ";";
  while (source && line.starts_with(';')) std::getline(source, line);
  return line.starts_with(kStart) &&
         std::ranges::count(this_platform().features(),
                            line.substr(kStart.size(), line.size() - kStart.size() - 1)) == 0;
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
