// From source files to modules of the core language.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "frontend/checker.h"
#include "frontend/diagnostics.h"
#include "frontend/runner.h"

namespace jird {

class Expander;
class Interfaces;
class TopLevel;

struct SearchPath {
  std::filesystem::path stdlib_dir;
  std::vector<std::filesystem::path> library_dirs;  // searched after the program's own folder
  // Where interface files are kept, for jird's own modules and for the user's. Without a folder,
  // modules are expanded from source.
  std::filesystem::path stdlib_interface_dir = {};
  std::filesystem::path user_interface_dir = {};
};

// Use it through `run_on_deep_stack`. The caller prints the diagnostics.
class Frontend {
 public:
  Frontend(SearchPath search_path, SourceMap& sources, Datums& datums, Diagnostics& diagnostics,
           Runner& runner, Checker& checker);
  ~Frontend();

  // Reads and expands a program, a module or a file of libraries, with all that it imports. Running
  // the result runs the program. Null if it reported an error.
  Module* load_program(const std::filesystem::path& file);
  // The module or library in a file, from its interface file if that is current.
  Module* load_as_import(const std::filesystem::path& file);
  // The module with an id such as "std/sugar". Null if it reported an error.
  Module* load_module(std::string_view id);
  // Those that have loaded, each after its imports.
  [[nodiscard]] const std::vector<Module*>& modules() const;

  // That of a script or of the REPL. From the first call on, `eval` and `load` work in it too.
  TopLevel& top_level();

  Expander& expander();
  Interfaces& interfaces();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace jird
