#pragma once

#include "middle/ir.h"
#include "middle/linker.h"

namespace jird::ir {

// Translates what the top level can reach, with every check written out.
void build_ssa(const LinkedProgram& source, const SourceMap& sources, Program& program);

}  // namespace jird::ir
