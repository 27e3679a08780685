// A long chain of comparisons with symbols, as a `switch` on the hash. clang does the same for
// fixnums and characters by itself, but a symbol's address is known only to the linker.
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
