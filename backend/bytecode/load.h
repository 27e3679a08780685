// Turns VM code into bytecode that is ready to run.
#pragma once

#include "backend/vm_code.h"

namespace jird::bytecode {

// Returns the program's `main`, as a procedure of no arguments. `shared_slots` has the slot of each
// global that is `shared`. Constants keep their identity, and no collection happens in the
// meantime.
Value load(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
           const ir::Table<ir::GlobalId, Value*>& shared_slots);

}  // namespace jird::bytecode
