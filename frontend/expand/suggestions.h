// Guesses at what the user meant by a name that is not bound.
#pragma once

#include <span>

#include "frontend/expand/expander.h"

namespace jird {

// The names without marks that mean something here, in no order. Some may repeat.
std::vector<const Name*> names_in_reach(Expander& x);

// Adds to `error` the candidate that `id` most likely misspells, if any.
void suggest_near_name(Expander& x, const Syntax* id, std::span<const Name* const> candidates,
                       Diagnostic& error);

// Adds to `error` the library that has `id`, or else a near name.
void suggest_binding(Expander& x, const Syntax* id, Diagnostic& error);

// False if `id` looks like a misspelt variable.
bool may_be_syntax(Expander& x, const Syntax* id);

}  // namespace jird
