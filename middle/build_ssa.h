#pragma once

#include "middle/ir.h"
#include "middle/linker.h"

namespace jird::ir {

// Translates what the top level can reach, with every check written out.
void build_ssa(const LinkedProgram& source, const SourceMap& sources, Program& program);

struct Outline;
// The same for the steps of one module, for diagnosis. Each step is a function, no procedure is
// left out, every call returns to a block, and all code has its place.
void build_outlined_ssa(const LinkedProgram& source, const SourceMap& sources, Program& program,
                        Outline& outline);

}  // namespace jird::ir
