// Finds the compiled module for a source, and the imports of one whose source is not in sight.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "frontend/interface/compiled_module.h"

namespace jird {

class Expander;
class Syntax;

// While there is one, each module of the user's that is expanded can be made a compiled module.
struct ModuleBuild {
  struct Listed {
    std::string name;
    COptions c_options;
  };

  std::map<std::filesystem::path, Listed> listed;  // by canonical path
  COptions other_c_options;                        // of what the listed modules import
  bool is_forced = false;                          // the listed ones are expanded in any case
};

struct CompiledModules {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;
  std::optional<ModuleBuild> build;
  std::map<std::filesystem::path, COptions> c_options;  // by the canonical path of a module
};

// The module on the load path that was compiled from this file, at whatever time. Null if there is
// none. `id` is what an import called it, or is empty.
std::shared_ptr<const CompiledModule> find_compiled(Expander& x,
                                                    const std::filesystem::path& source,
                                                    const std::string& id);

// A source keeps the options that it was last compiled with, unless a build gives it others.
void choose_c_options(Expander& x, const std::filesystem::path& source,
                      const CompiledModule* compiled);

// A compiled module's paths are absolute. This gives one from the current folder if it lies there,
// so that an executable does not depend on where its project was.
std::filesystem::path seen_from_here(const std::filesystem::path& path);
// It tells the module's file from any other, and likewise does not depend on that.
std::filesystem::path portable_path(Expander& x, const Module& module);

// The file to load for an import of a compiled module. Empty if there is none.
std::filesystem::path find_import(Expander& x, const CompiledModule& importer,
                                  const CompiledModule::Import& import);

}  // namespace jird
