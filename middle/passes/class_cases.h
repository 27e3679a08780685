// Chooses a method by tests for the receiver's class.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "middle/emitter.h"

namespace jird::ir {

struct Case {
  Value type;
  ValueId method;  // none if no class of the type's line has one
};
// The first case whose type the receiver has is the one that holds.
using Cases = std::vector<Case>;

// The fewest cases that give each type its method. None if they are slower than a lookup.
std::optional<Cases> find_cases(std::span<const Value> types,
                                const std::function<ValueId(Value)>& method_of);

// Goes on in the block where the value is of the type, and returns the one where it is not.
BlockId branch_on_class(Emitter& code, ValueId value, ValueId type);

// Takes an instruction out of its block, which then needs an exit. Returns the block of what came
// after it, whose one parameter stands for its value.
BlockId cut_out(Program& program, BlockId block, size_t position);

// For a receiver without a method: emits what finds one, and returns that, or else ends the block.
// It is told whether the method is called at once.
using Search = std::function<ValueId(Emitter&, bool)>;

// Replaces the instruction that looks up a method. A call that follows is made in each case.
void branch_by_class(Program& program, BlockId block, size_t position, ValueId receiver,
                     const Cases& cases, const Search& search);

}  // namespace jird::ir
