// What `gxc` and :std/make ask for. The rest of this folder:
//
//   module_build  goes through the entries   native_code  a module's shared object
//   programs      executables                products     the files, and `clean`
//   build_jobs    what runs beside it        gxc          the two command lines
//   tool, tools   gxtest and gerbil          gxpkg        its command line
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/interface/compiled_module.h"

namespace jird {

// Its paths are absolute.
struct BuildEntry {
  std::string shown;  // as the user wrote it
  std::filesystem::path file;
  bool is_copy = false;  // it is no module
  COptions c_options;
  std::vector<std::filesystem::path> extra_inputs;
  std::filesystem::path program;  // the executable to make of it, if any
  bool is_static = false;
  bool is_only_a_program = false;  // it leaves nothing in the library folder, and comes last
};

struct BuildPlan {
  std::vector<BuildEntry> entries;
  std::filesystem::path library_dir;
  std::filesystem::path source_dir;  // empty for gxc
  std::string prefix;                // "a/b/", or empty
  std::vector<std::string> load_path;
  bool optimizes = true;
  bool has_debug_info = false;
  bool is_forced = false;
  bool stops_before_clang = false;
  bool is_verbose = false;

  // Whether it is one of the project's sources, and not of an installed package.
  [[nodiscard]] bool is_local(const std::filesystem::path& source) const;
  // The name of such a source that has no package.
  [[nodiscard]] std::string name_by_place(const std::filesystem::path& source) const;
  // Throws if the name leads out of the library folder.
  [[nodiscard]] std::filesystem::path place_of(const std::string& name) const;
  void announce(const std::string& text) const;
};

// By their names alone. A folder does not lie under itself.
bool lies_under(const std::filesystem::path& path, const std::filesystem::path& folder);

// These return the exit status. A build goes on after an error, with all that does not depend on
// it.
int build_modules(const BuildPlan& plan);
int clean_modules(const BuildPlan& plan);

}  // namespace jird
