#pragma once

#include <cstddef>

namespace jird {

// How many processors this process may run on.
size_t usable_cores();

}  // namespace jird
