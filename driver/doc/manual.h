// The reference for the library, and for the modules on a search path.
#pragma once

#include <filesystem>
#include <string>

#include "driver/installation.h"

namespace jird::doc {

// Thrown once the diagnostics of a module have been printed.
struct NotLoaded {};

// Call these through `run_on_deep_stack`. A topic is a name, a module, a file, or empty for a list.
std::string manual_text(const SearchPath& paths, const std::string& topic);
void write_markdown_manual(const SearchPath& paths, const std::filesystem::path& folder);

}  // namespace jird::doc
