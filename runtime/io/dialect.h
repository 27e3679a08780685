#pragma once

#include <cstdint>

namespace jird {

// Whose notation is read or printed.
enum class Dialect : uint8_t { R7rs, Gerbil };

}  // namespace jird
