// Where a call may go to a few closures that do next to nothing, such as the one that reads a
// variable in an interpreter, this tests for the code of each and runs a copy in place. That saves
// a frame and two indirect jumps. It follows closure conversion, so the copy can read the closure.
// Where flow typing has found the one closure that is called, the copy needs no test.
#include <algorithm>
#include <iterator>
#include <utility>

#include "middle/passes/copier.h"
#include "middle/passes/passes.h"
#include "middle/passes/splice.h"

namespace jird::ir {
namespace {

constexpr size_t kMaxLeafSize = 8;
// With more leaves, or a smaller share of them, the tests that fail cost more than is saved.
constexpr size_t kMaxLeaves = 5;
constexpr size_t kMaxCandidatesPerLeaf = 6;
constexpr size_t kMaxCopies = 200;

// One that has had a guess made in it has a call, in a block that is not listed yet.
bool is_small_leaf(const Program& program, FunctionId function) {
  const auto is_plain = [&](BlockId block) {
    return !program[block].exit.is_call() &&
           std::ranges::none_of(program[block].insts, [&](ValueId id) {
             return program[id].makes_procedure() || program[id].op == Op::HasCode;
           });
  };
  return program[function].escapes && !program[function].stays_apart &&
         size_of(program, function) <= kMaxLeafSize &&
         std::ranges::all_of(program[function].blocks, is_plain);
}

// A jump to a copy of the leaf, which goes on where the call would.
Exit jump_to_copy(Program& program, const Exit& call, FunctionId leaf, std::vector<ValueId> args) {
  Copier copier(program, {});
  const std::vector<BlockId> copies = copier.copy_code(leaf);
  nest_origins(program, copies, add_waiting_call(program, call.origin));
  copier.inherit_origins(copies, call.origin);
  for (const BlockId copy : copies) return_to(program, copy, call.target);
  return {.kind = ExitKind::Jump, .args = std::move(args), .target = copies[0]};
}

// Returns the block in which the procedure is known to be some other.
BlockId try_leaf(Program& program, BlockId block, const Exit& call, FunctionId leaf) {
  std::vector<ValueId> args(call.args.begin() + 1, call.args.end());
  if (program[leaf].takes_self) args.push_back(call.args[0]);
  Exit jump = jump_to_copy(program, call, leaf, std::move(args));

  const ValueId is_it = program.append(
      block, {.op = Op::HasCode, .args = {call.args[0]}, .function = leaf, .type = types::Boolean});
  const BlockId yes = program.blocks.add({.exit = std::move(jump)});
  const BlockId no = program.add_block();
  program[block].exit = {.kind = ExitKind::Branch, .args = {is_it}, .target = yes, .otherwise = no};
  return no;
}

}  // namespace

void guess_callees(Program& program) {
  size_t copies = 0;
  for (const FunctionId function : program.live) {
    for (BlockId block : program[function].blocks) {
      if (!program[block].exit.is_call() || !program[block].exit.target) continue;
      Exit call = program[block].exit;
      if (call.kind == ExitKind::CallDirect && copies < kMaxCopies &&
          program[call.callee].takes_self && is_small_leaf(program, call.callee)) {
        ++copies;
        program[block].exit = jump_to_copy(program, call, call.callee, call.args);
      }
      if (call.kind != ExitKind::Call) continue;
      std::vector<FunctionId> leaves;
      std::ranges::copy_if(call.candidates, std::back_inserter(leaves),
                           [&](FunctionId callee) { return is_small_leaf(program, callee); });
      if (leaves.empty() || leaves.size() > std::min(kMaxLeaves, kMaxCopies - copies) ||
          call.candidates.size() > leaves.size() * kMaxCandidatesPerLeaf)
        continue;
      copies += leaves.size();
      for (const FunctionId leaf : leaves) block = try_leaf(program, block, call, leaf);
      const BlockId continuation = std::exchange(call.target, {});
      program[block].exit = std::move(call);
      return_to(program, block, continuation);
    }
  }
  if (copies != 0) program.refresh();
}

}  // namespace jird::ir
