#pragma once

#include <cstdint>

namespace jird {

// A hash of the compiler's and the runtime's sources, the same in every stage. The build defines
// it.
extern const uint64_t kCompilerStamp;

}  // namespace jird
