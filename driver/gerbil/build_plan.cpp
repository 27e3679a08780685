#include "driver/gerbil/build_plan.h"

#include <fmt/core.h>

#include <cstdio>
#include <stdexcept>

namespace jird {

namespace fs = std::filesystem;

bool lies_under(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_normal().lexically_relative(folder);
  return !way.empty() && *way.begin() != ".." && way != ".";
}

bool BuildPlan::is_local(const fs::path& source) const {
  return !source_dir.empty() && lies_under(source, source_dir) &&
         !lies_under(source, source_dir / ".gerbil");
}

std::string BuildPlan::name_by_place(const fs::path& source) const {
  return prefix + source.lexically_relative(source_dir).replace_extension().string();
}

fs::path BuildPlan::place_of(const std::string& name) const {
  fs::path place = library_dir / name;
  if (!lies_under(place, library_dir)) {
    throw std::runtime_error(name + " would be installed outside " + library_dir.string());
  }
  return place.lexically_normal();
}

void BuildPlan::announce(const std::string& text) const {
  if (!is_verbose) return;
  fmt::print("... {}\n", text);
  std::fflush(stdout);
}

}  // namespace jird
