#pragma once

#include <cstddef>

namespace jird {

// The bytes of memory that the container of this process allows, or SIZE_MAX. Each kernel has its
// own version.
size_t container_memory();

}  // namespace jird
