#pragma once

#include "middle/flow/outline.h"

namespace jird::ir {

// Numbers the functions so that each comes after those that it names, and after the steps that
// define its globals. In a cycle, at least one comes before a function that it names.
Table<FunctionId, size_t> rank_functions(const Program& program, const Outline& outline);

}  // namespace jird::ir
