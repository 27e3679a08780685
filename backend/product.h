// Turns the C units of a program into an executable or a library.
#pragma once

#include <filesystem>
#include <span>

#include "backend/toolchain.h"

namespace jird {

// Returns the product, which is in `scratch_dir`. Objects are kept in `object_dir`, named by
// content, and get a new modification time when reused. The two must share a file system.
[[nodiscard]] std::filesystem::path build_product(const Toolchain& toolchain,
                                                  std::span<const CUnit> units,
                                                  const std::filesystem::path& object_dir,
                                                  const std::filesystem::path& scratch_dir);

}  // namespace jird
