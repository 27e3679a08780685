// What the rest of the runtime needs of ports.
#pragma once

#include "runtime/runtime.h"

namespace jird {

// Writes out what the open ports hold. On failure it has said why on stderr.
bool flush_open_ports(Vm* vm);

// Flushes the open ports, and exits with `status`, or with kErrorStatus if that failed.
[[noreturn]] void exit_program(Vm* vm, int status);

}  // namespace jird
