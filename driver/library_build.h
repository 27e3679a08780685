// Compiles jird's own library, for the stages of its build.
#pragma once

namespace jird {

// Each writes the interface files and the native code that are out of date, with a line for each
// module, and returns the exit status.
int build_prelude();
int build_rest_of_library();

}  // namespace jird
