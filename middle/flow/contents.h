// What pairs, vectors and boxes hold when they are made, and which of them no store can reach.
#pragma once

#include "middle/flow/outline.h"
#include "middle/type.h"

namespace jird::ir {

// Whether each value may come to be stored into: it is used by more than tests and reads.
Table<ValueId, bool> find_exposed(const Program& program, const Outline& outline);

// The type of a literal. What `lasts` says nothing of the containers among its elements.
TypeId type_of_literal(TypeTable& table, Value literal, bool lasts);

}  // namespace jird::ir
