// Where jird's own files are. A build folder and an install have the same layout.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/frontend.h"

namespace jird {

// The lib/jird beside the running bin/jird.
std::filesystem::path support_dir();
// `library_dirs` are those of the command line.
SearchPath search_path(const std::vector<std::string>& library_dirs = {});

enum class LibraryPart : uint8_t { Prelude, Rest };
// The ids of jird's own modules that this machine can load, in alphabetical order.
std::vector<std::string> library_modules(LibraryPart part);

}  // namespace jird
