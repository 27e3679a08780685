// The runtime of a target that the archives in lib/jird do not suit, as objects to compile from the
// sources in lib/jird/src.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "backend/c_unit.h"
#include "backend/product.h"
#include "backend/target.h"

namespace jird {

struct TargetRuntime {
  // `product` is an executable of either kind. The jobs write their sources in `scratch_dir`.
  TargetRuntime(const Target& target, const std::filesystem::path& source_dir, Product product,
                const std::set<std::string>& externals, const std::filesystem::path& scratch_dir);

  std::vector<ObjectJob> jobs;
  std::vector<std::filesystem::path> libraries;  // to link after their objects
  Command link_flags;
};

}  // namespace jird
