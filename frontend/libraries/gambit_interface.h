// A .ssi file that was written by hand. It names the definitions of files of Gambit's Scheme, which
// Gerbil compiles apart and loads. Here they are part of the module.
#pragma once

#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

// The forms of such a module, with a `begin-foreign` for each `(load-module "id")`.
std::vector<Syntax*> include_gambit_files(Expander& x, SyntaxList forms);

}  // namespace jird
