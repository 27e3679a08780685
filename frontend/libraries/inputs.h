// What the expansion of a module depended on, beside the modules that it imports.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/source.h"

namespace jird {

struct Inputs {
  struct Lookup {
    std::string id;
    std::filesystem::path found;  // empty if there was no such module
  };

  std::vector<const SourceFile*> files;  // its source, what that includes, and its gerbil.pkg
  std::vector<Lookup> lookups;
};

}  // namespace jird
