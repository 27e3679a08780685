// Small facts about a whole program that several passes need.
#pragma once

#include "middle/ir.h"

namespace jird::ir {

// Whether each function is used other than as the callee of a known call.
Table<FunctionId, bool> find_escaping(const Program& program);
// The function in which each value is defined; none for a floating value.
Table<ValueId, FunctionId> find_owners(const Program& program);

// How many functions lie around each. `owners` is from `find_owners`.
Table<FunctionId, uint32_t> find_depths(const Program& program,
                                        const Table<ValueId, FunctionId>& owners);

// The functions of a Lambda or a CaseLambda.
std::vector<FunctionId> clauses_of(const Program& program, ValueId procedure);

// How many times each value is an argument.
Table<ValueId, uint32_t> count_uses(const Program& program);

// Whether the time that it takes to build should count for more than the last of its speed.
bool is_large(const Program& program);

bool calls_itself(const Program& program, FunctionId function);

// What the program may do, whichever of its parts does it.
struct Abilities {
  bool captures_continuations = false;
  // If so, another thread may run, and store anywhere, at each call and each loop header.
  bool runs_threads = false;
};
Abilities find_abilities(const Program& program);
// Whether a call of each function may return more than once.
Table<FunctionId, bool> find_capturing(const Program& program);

// Whether code can fail, or call something, without a place in the user's source.
bool may_blame_caller(const Program& program, const Block& block);
bool may_blame_caller(const Program& program, FunctionId function);
// Whether an exit is a call to a primitive that does not return.
bool raises(const Exit& exit);

// Calls visit(ValueId) for each argument of a block's instructions and exit.
template <typename Visit>
void for_each_use(const Program& program, const Block& block, Visit visit) {
  for (const ValueId inst : block.insts) {
    for (const ValueId arg : program[inst].args) visit(arg);
  }
  for (const ValueId arg : block.exit.args) visit(arg);
}

// The same, but not for the callee of a known call.
template <typename Visit>
void for_each_escaping_use(const Program& program, const Block& block, Visit visit) {
  for (const ValueId inst : block.insts) {
    for (const ValueId arg : program[inst].args) visit(arg);
  }
  const size_t callees = block.exit.kind == ExitKind::CallKnown ? 1 : 0;
  for (const ValueId arg : std::span(block.exit.args).subspan(callees)) visit(arg);
}

}  // namespace jird::ir
