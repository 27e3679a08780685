// Definitions of several variables at once.
#pragma once

#include "frontend/expand/body.h"

namespace jird {

// A vector of `count` results, the last of which may be a list of the rest.
ast::Node* gather_values(const Builder& make, ast::Node* values, size_t count, bool has_rest);
ast::Node* gathered_value(const Builder& make, ast::Variable* all, size_t index);

// (define-values formals value)
void define_values(Expander& x, const Form& form, Body& body);

}  // namespace jird
