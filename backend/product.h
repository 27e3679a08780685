// Turns the C units of a program into an executable or a library. Objects are kept as entries of
// the cache `object_dir`.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/toolchain.h"

namespace jird {

struct ObjectJob {
  std::string name;  // of the object's file, without the extension
  std::string key;   // changes whenever the object would
  size_t cost;       // in any unit
  // Called only if the cache lacks the object. The command runs in the scratch folder, and should
  // hold no path that differs between builds, so that a launcher's cache knows it again.
  std::function<Command(const std::string& object)> prepare;
};

// Returns the objects, which are in `scratch_dir`.
std::vector<std::filesystem::path> make_objects(std::span<const ObjectJob> jobs,
                                                const std::filesystem::path& object_dir,
                                                const std::filesystem::path& scratch_dir,
                                                std::string_view activity = "Compiling");

// Returns the product, which is in `scratch_dir`.
[[nodiscard]] std::filesystem::path build_product(const Toolchain& toolchain,
                                                  std::span<const CUnit> units,
                                                  const std::filesystem::path& object_dir,
                                                  const std::filesystem::path& scratch_dir);

}  // namespace jird
