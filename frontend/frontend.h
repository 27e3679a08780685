// From a source file to the core language.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "frontend/ast.h"
#include "frontend/datum.h"
#include "frontend/diagnostics.h"
#include "frontend/source.h"

namespace jird {

struct SearchPath {
  std::filesystem::path stdlib_dir;
  std::vector<std::filesystem::path> library_dirs;  // searched after the program's own folder
};

// Reads and expands a program, or a file of libraries, with all that it imports. Returns nothing
// if it reported an error. The caller prints the diagnostics. Run it through `run_on_deep_stack`.
std::optional<ast::Program> load_program(const std::filesystem::path& file,
                                         const SearchPath& search_path, SourceMap& sources,
                                         Datums& datums, Diagnostics& diagnostics);

}  // namespace jird
