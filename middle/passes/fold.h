#pragma once

#include "middle/ir.h"

namespace jird::ir {

// Simplifies one instruction from what defines its arguments. It may change the instruction in
// place. Returns the value that can stand for it, or none if it must stay.
ValueId fold(Program& program, ValueId id);

}  // namespace jird::ir
