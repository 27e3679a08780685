// The bodies of `External` primitives: heavy C libraries, and the C of the user's modules.
#pragma once

#include <filesystem>

#include "backend/c_unit.h"

namespace jird {
namespace ir {
class Program;
}

Externals externals_of(const ir::Program& program);

// For an executable that evaluates: names the bodies that it links, since a static one cannot look
// up its own symbols.
CUnit write_linked_bodies(const Externals& externals);

// Loads what this process lacks for a program. `folder` is lib/jird/external.
void load_externals(const ir::Program& program, const std::filesystem::path& folder);
// Null until it has been loaded. For a `Foreign` row, it is a `jird_foreign_entry`.
void* external_body(const Prim& prim);

// Compiles a module's C and returns the handle of `dlopen`, or throws. Only `jird` itself has one.
extern void* (*foreign_code_loader)(const ForeignCode&);

}  // namespace jird
