// What is worked out from a module that was expanded.
#pragma once

#include <filesystem>
#include <vector>

#include "frontend/interface/interface.h"

namespace jird::interface {

// A file's module and those nested in it, each at every phase.
std::vector<Module*> modules_in_file(Module& file_module);
// The modules of other files that those import, or have as their prelude.
std::vector<Module*> imported_files(Module& file_module);
// Whether it has code that runs during an expansion, or has a module of the user's run then.
bool has_compile_time_code(Module& file_module);

// These take an interface with its inputs and dependencies.
uint64_t compute_stamp(const Interface& interface);
void write_manifest(const Interface& interface, const std::filesystem::path& stdlib_dir,
                    ByteWriter& out);

}  // namespace jird::interface
