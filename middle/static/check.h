// The checks that rest on static types. The rest of this folder:
//
//   definitions   which procedure a name is     estimate      the lattice of static types
//   inference     the types of expressions      cells         the solver behind that
//   builtins      literals and the library      rejections    the errors
//   tail_results  tail calls under a `Maybe`    declarations  signatures as data
//   outside_stores, for the variables that other modules may assign
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// Takes what `Checker::check` does, and records the facts of top-level variables.
void check_static_types(Expander& x, Module& module, ast::Node* open_form);

}  // namespace jird
