#pragma once

#include "frontend/expand/expander.h"

namespace jird::ir {

// Diagnoses a module: warns of certain failures, saves its summaries, and replaces the forms of
// :std/types by what they come to. One form of an open module gets warnings only if it holds a
// procedure.
void check_flow(Expander& x, Module& module, ast::Node* open_form);

}  // namespace jird::ir
