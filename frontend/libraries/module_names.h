// The ways to name a module: (a b), :a/b, ./b, "b.ss", and the name of a nested module.
#pragma once

#include <optional>
#include <string>

#include "frontend/expand/expander.h"

namespace jird {

struct LibraryName {
  std::string id;     // "scheme/base"
  std::string shown;  // "(scheme base)" or ":scheme/base"
};

// Of a list such as (scheme base).
LibraryName parse_library_name(Expander& x, Syntax* name);
LibraryName name_of_definition(Expander& x, Syntax* definition);

// Loads the module that `name` stands for in the current module. Rejects one that is missing or
// faulty.
Module& load_named(Expander& x, Syntax* name);
// Reads the file again, if it is the user's and was loaded before.
Module& reload_named(Expander& x, Syntax* name);
// For `(library name)` in `cond-expand`: its id, if the current module may import it.
std::optional<std::string> existing_module(Expander& x, Syntax* name);

}  // namespace jird
