// Where a compilation's parts come from, for build tools.
#pragma once

#include <filesystem>

namespace jird {

struct Provenance {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  std::filesystem::path stdlib_interface_dir;
};

}  // namespace jird
