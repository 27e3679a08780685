// Which segments are written in which C function. A jump to another function costs about as much
// as a small segment, and hides from clang what is known there. So a function holds its own
// segment, and copies of the small ones that follow.
#pragma once

#include <vector>

#include "backend/vm_code.h"

namespace jird::c {

// The function's own segment comes first. It is empty if only copies of that segment are reached.
using Group = std::vector<vm::SegmentId>;

// Also moves some polls to the segments before, since a poll needs a function to resume in.
ir::Table<vm::SegmentId, Group> group_segments(const ir::Program& program, vm::Code& code,
                                               bool makes_copies);

}  // namespace jird::c
