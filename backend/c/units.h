#pragma once

#include <vector>

#include "backend/c_unit.h"
#include "backend/vm_code.h"

namespace jird::c {

// A program as C files that can be compiled apart, or joined into one.
std::vector<CUnit> write_units(const ir::Program& program, const vm::Code& code,
                               const SourceMap& sources, bool optimize);

}  // namespace jird::c
