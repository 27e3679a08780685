// Runs Scheme for the expander. What goes wrong is reported at `where`, as a failure of `activity`.
#pragma once

#include <span>
#include <string_view>

#include "frontend/expand/expander.h"

namespace jird {

// The time that this takes is charged to the budget, so a transformer that loops is stopped.
Value call_scheme(Expander& x, Value procedure, std::span<const Value> args, Syntax* where,
                  std::string_view activity);

// Runs the steps of `module` that have not run, and gives the value of `result`, if it is not null.
Value run_module(Expander& x, Module& module, ast::Node* result, Syntax* where,
                 std::string_view activity);

// Expands an expression one phase up, and evaluates it.
Value evaluate_for_syntax(Expander& x, Syntax* expression);

}  // namespace jird
