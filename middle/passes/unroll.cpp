// Inlines a small recursive function into itself, once, which saves every other call.
#include <algorithm>

#include "middle/passes/copier.h"
#include "middle/passes/passes.h"
#include "middle/passes/splice.h"

namespace jird::ir {
namespace {

// Of all the copies in one function.
constexpr size_t kMaxUnrolledGrowth = 100;

void unroll(Program& program, FunctionId function) {
  if (program[function].stays_apart) return;
  std::vector<BlockId> calls;
  for (const BlockId block : program[function].blocks) {
    const Exit& exit = program[block].exit;
    if (!exit.is_call()) continue;
    // Beside other calls that return, or tail calls of itself, it would save too small a share.
    const bool recurs = known_callee(program, exit) == function;
    if (recurs == exit.is_tail_call()) return;
    if (recurs) calls.push_back(block);
  }
  if (calls.empty() || calls.size() * size_of_copy(program, function) > kMaxUnrolledGrowth) return;

  std::vector<std::vector<BlockId>> copies(calls.size());
  for (std::vector<BlockId>& copy : copies)
    copy = Copier(program, program[function].home).copy_code(function);
  for (size_t i = 0; i < calls.size(); ++i) {
    nest_origins(program, copies[i], add_waiting_call(program, program[calls[i]].exit.origin));
    for (const BlockId block : copies[i]) return_to(program, block, program[calls[i]].exit.target);
    call_by_jumping(program[calls[i]].exit, copies[i][0]);
  }
  program.order_blocks(function);
}

}  // namespace

void unroll_recursion(Program& program) {
  for (const FunctionId function : program.live) unroll(program, function);
  program.refresh();
}

}  // namespace jird::ir
