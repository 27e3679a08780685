// A long chain of comparisons with symbols or keywords, or of tests for record types that have no
// subtypes, as a `switch` on the hash of the name. clang does the same for fixnums and characters
// by itself, but the address of a symbol or a type is known only to the linker.
#pragma once

#include <cstddef>
#include <vector>

#include "backend/c/function_writer.h"

namespace jird::c {

// If such a chain starts at the end of this block, writes the block and the chain, and marks the
// blocks that it took in `is_written`.
void write_symbol_switch(FunctionWriter& out, const vm::Segment& segment, size_t first,
                         std::vector<bool>& is_written);

}  // namespace jird::c
