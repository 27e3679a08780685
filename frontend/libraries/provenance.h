// Where a compilation's parts come from, for build tools.
#pragma once

#include <filesystem>
#include <unordered_map>
#include <vector>

#include "frontend/module.h"
#include "frontend/source.h"

namespace jird {

struct Provenance {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  std::filesystem::path stdlib_interface_dir;
  // For each of the user's modules: its file, what that includes, and perhaps its gerbil.pkg.
  std::unordered_map<const Module*, std::vector<const SourceFile*>> files;
};

}  // namespace jird
