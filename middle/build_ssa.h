#pragma once

#include "frontend/ast.h"
#include "middle/ir.h"

namespace jird::ir {

// Translates what the top level can reach, with every check written out.
void build_ssa(const ast::Program& source, const SourceMap& sources, Program& program);

}  // namespace jird::ir
