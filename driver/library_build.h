// Compiles jird's own library, for the stages of its build.
#pragma once

namespace jird {

class Cache;
class Toolchain;
struct ToolchainOptions;

// Each writes the interface files and the native code that are out of date, with a line for each
// module, and returns the exit status.
int build_prelude();
int build_rest_of_library();

// Links in the native prelude of a target that has its own runtime, and compiles it unless the
// cache has it.
void add_prelude(Toolchain& program, const ToolchainOptions& options, const Cache& cache);

}  // namespace jird
