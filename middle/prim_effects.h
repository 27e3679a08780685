// What a primitive may do with the objects that it is given.
#pragma once

#include "runtime/prim_table.h"

namespace jird::ir {

// The types whose values may lead to other values of the program.
constexpr TypeBits kHolders = types::Pair | types::Vector | types::Box | types::Values |
                              types::Procedure | types::Record | types::Error | types::HashTable |
                              types::Other;

enum class Handling : uint8_t {
  Looks,    // and lets go of them, unless it fails
  Keeps,    // it may hold on to them or to their parts, or hand those out
  Changes,  // it may also store into any pair, vector or box among them
};

// The row says which, but for a few primitives that are known to do less than theirs allows.
Handling handling_of(PrimId id);

}  // namespace jird::ir
