#pragma once

#include "backend/c/statics.h"

namespace jird::c {

// The C function for a segment, and its frame descriptor if it needs one.
std::string write_segment(const ir::Program& program, const vm::Code& code, vm::SegmentId id,
                          Statics& statics, Declarations& declarations);

}  // namespace jird::c
