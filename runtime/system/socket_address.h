#pragma once

#include <sys/socket.h>

#include "runtime/runtime.h"

namespace jird {

// Whether a bytevector is a socket address. If not, the primitive must return JIRD_FAILED.
bool check_address(Vm* vm, Value address);

inline sockaddr* as_sockaddr(Value address) {
  return reinterpret_cast<sockaddr*>(jird_bytes(address));
}

// How much of it counts, by its family.
socklen_t address_size(Value address);
// Blanks it for the system to fill, and gives its whole size.
socklen_t clear_address(Value address);

}  // namespace jird
