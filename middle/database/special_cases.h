// The rules that compute from shapes and constants what no arrow can say.
#pragma once

#include <string_view>

#include "middle/database/entry.h"

namespace jird::ir {

// By the word that entries.def has for it. A rule sees arguments that fit the entry's arrows.
Special special_named(std::string_view name);

}  // namespace jird::ir
