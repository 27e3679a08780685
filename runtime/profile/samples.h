// What a program that is being profiled sends down a pipe to `jird run --profile`, which so has the
// samples however the program ends.
//
// Each field ends in a null byte. A sample is its kind, its weight, the library code that was
// running (or nothing), and a count of calls. For each call, from the outermost, it then has the
// procedure, the file and the line. The first sample has no weight, and says that the program ran.
#pragma once

#include <string_view>

#include "runtime/runtime.h"

namespace jird {

// Its value is the descriptor of the pipe.
constexpr const char* kProfileVariable = "JIRD_PROFILE_DESCRIPTOR";

constexpr std::string_view kTimeSample = "time";             // in nanoseconds of CPU time
constexpr std::string_view kAllocationSample = "allocated";  // in bytes

// Bytecode gets probes from then on. Native code that has probes calls this by itself.
void start_profiler(Vm* vm);

}  // namespace jird
