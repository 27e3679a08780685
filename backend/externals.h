// The C libraries behind `External` primitives, each known by the name of its file in
// runtime/external/.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "runtime/prim_table.h"

namespace jird {
namespace ir {
class Program;
}

// Those that a program calls.
std::set<std::string> externals_of(const ir::Program& program);

// Null until it has been loaded.
void* external_body(const Prim& prim);

// Loads those that this process lacks, from lib/jird/external.
void load_externals(const ir::Program& program, const std::filesystem::path& folder);

}  // namespace jird
