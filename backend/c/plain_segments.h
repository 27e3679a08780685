#pragma once

#include "backend/vm_code.h"

namespace jird::c {

// The segments that are compiled without clang's optimizer: those that run once, and those on
// which it would spend many seconds.
ir::Table<vm::SegmentId, bool> find_plain_segments(const ir::Program& program,
                                                   const vm::Code& code);

}  // namespace jird::c
