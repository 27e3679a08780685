#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/symbols.h"

namespace jird {

// What a `jird_site` keeps of its line.
inline uint16_t hash_line(std::string_view text) { return static_cast<uint16_t>(hash_text(text)); }

}  // namespace jird
