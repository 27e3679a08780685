// What the expansion of a module depended on, beside the modules that it imports.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/source.h"

namespace jird {

struct CompiledModule;
struct Module;

struct Inputs {
  struct Lookup {
    std::string id;
    std::filesystem::path found;  // empty if there was no such module
  };

  struct Named {
    std::string spelling;  // a colon and an id, a relative name, or a quote and a path
    Module* module;
  };

  std::vector<const SourceFile*> files;  // its source, what that includes, and its gerbil.pkg
  std::vector<Lookup> lookups;
  std::vector<Named> named;
  // If it is not null, the sources and the imports are those that it holds.
  const CompiledModule* stored = nullptr;
};

}  // namespace jird
