#pragma once

#include "runtime/bytecode/handlers.h"
#include "runtime/prim_types.h"

namespace jird::bytecode {

struct TypeTest {
  Test shape;
  Word first;
  Word second = 0;
};

// The cheapest test of whether a value that is in `known` is in `tested`.
TypeTest type_test(TypeBits tested, TypeBits known);

}  // namespace jird::bytecode
