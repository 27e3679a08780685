// From the text of a file to syntax objects.
#pragma once

#include <optional>
#include <vector>

#include "frontend/diagnostics.h"
#include "frontend/syntax.h"
#include "runtime/io/dialect.h"

namespace jird {

// The data in a file, or nothing if it reported an error. Gerbil's first line `#lang` reads as the
// keyword `prelude:`.
std::optional<std::vector<Syntax*>> read_syntax(const SourceFile& file, bool fold_case, Vm* vm,
                                                SyntaxStore& store, Diagnostics& diagnostics,
                                                Dialect dialect = Dialect::R7rs);

}  // namespace jird
