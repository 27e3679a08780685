// Casts to interfaces, and the dispatch of their views. runtime/prims/views.def has the rows.
#pragma once

#include <vector>

#include "middle/ir.h"

namespace jird::ir {

struct MethodSurvey;

bool is_cast(const Inst& inst);
bool is_view_method(const Inst& inst);

// Where the methods of an interface are all in sight, makes tests for classes of its casts and its
// dispatch. Returns the names that the other casts look up.
std::vector<ValueId> resolve_views(Program& program, const MethodSurvey& survey);

// These replace the instruction at a position with code that works for any class.
void lower_cast(Program& program, BlockId block, size_t position);
void lower_view_method(Program& program, BlockId block, size_t position);

}  // namespace jird::ir
