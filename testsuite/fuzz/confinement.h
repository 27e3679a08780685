// Fuzzed source may name any file, in `include` or `import`.
#pragma once

#include <filesystem>

namespace jird::fuzz {

// While one lives, no file outside the current folder can be opened for reading.
class Confinement {
 public:
  Confinement();
  ~Confinement();
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
};

bool is_in_current_folder(const std::filesystem::path& path);

}  // namespace jird::fuzz
