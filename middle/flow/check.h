#pragma once

#include "frontend/expand/expander.h"

namespace jird::ir {

// Diagnoses a module: warns of certain failures, saves its summaries, and replaces the forms of
// :std/types by what they come to. For one form of an open module, it does only the last.
void check_flow(Expander& x, Module& module, ast::Node* open_form);

}  // namespace jird::ir
