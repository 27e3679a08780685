// What a module exports.
#pragma once

#include "frontend/libraries/declarations.h"

namespace jird {

// Gives the current module the exports of its `export` forms, when all of its names are known.
void add_gerbil_exports(Expander& x, const Declarations& declared);

// What `id` means at a phase of the current module. Reports a name that means nothing.
Meaning exported_meaning(Expander& x, Syntax* id, int phase);

constexpr SourceError<std::string> kDuplicateExport{
    "duplicate-export", "`{}` is exported twice, with different meanings"};

}  // namespace jird
