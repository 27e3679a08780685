#pragma once

#include "backend/c/function_writer.h"

namespace jird::c {

// Writes a block's steps. If it ends in a branch, writes that too, to labels `b<index>`.
void write_steps(FunctionWriter& out, const vm::Segment& segment, const vm::Block& block);

}  // namespace jird::c
