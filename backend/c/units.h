#pragma once

#include <vector>

#include "backend/c/statics.h"
#include "backend/c_unit.h"

namespace jird::c {

// A program as C files that can be compiled apart, or joined into one.
// `unit_options` is null for a closed program.
std::vector<CUnit> write_units(const ir::Program& program, vm::Code code, const SourceMap& sources,
                               bool optimize, const UnitOptions* unit_options = nullptr);

}  // namespace jird::c
