#include "middle/passes/splice.h"

#include <unordered_map>
#include <vector>

#include "middle/analysis.h"

namespace jird::ir {
namespace {

// Or else a long chain of wrappers would take quadratic space. Those beyond it go unmentioned.
constexpr size_t kLongestCopiedChain = 256;

}  // namespace

void return_to(Program& program, BlockId block, BlockId continuation) {
  if (!continuation) return;
  if (program[block].exit.kind == ExitKind::Return) {
    program[block].exit.kind = ExitKind::Jump;
    program[block].exit.target = continuation;
  } else if (program[block].exit.is_tail_call() && !raises(program[block].exit)) {
    const BlockId landing = program.add_block();
    program[landing].exit = {
        .kind = ExitKind::Jump, .args = {program.add_param(landing)}, .target = continuation};
    program[block].exit.target = landing;
  }
}

void call_by_jumping(Exit& exit, BlockId target) {
  exit.args.erase(exit.args.begin());
  exit = {.kind = ExitKind::Jump, .args = std::move(exit.args), .target = target};
}

void inherit_origin(Program& program, BlockId block, const Origin& caller) {
  const auto inherit = [&](Origin& origin) {
    if (origin.span) return;
    origin.span = caller.span;
    origin.procedure = caller.procedure;
    origin.caller = caller.caller;
    origin.is_tail = caller.is_tail;
    origin.is_unary = caller.is_unary && origin.who == caller.who;
    if (!origin.who) origin.who = caller.who;
  };
  for (const ValueId inst : program[block].insts) inherit(program[inst].origin);
  inherit(program[block].exit.origin);
}

Origin lend_origin(Origin call) {
  call.caller = {};
  call.is_tail = true;
  return call;
}

MergedCallId add_waiting_call(Program& program, const Origin& call) {
  if (!call.span || (call.is_tail && !call.caller)) return {};
  return program.merged_calls.add(call.is_tail ? program.merged_calls[call.caller]
                                               : MergedCall{call});
}

void nest_origins(Program& program, std::span<const BlockId> blocks, MergedCallId waiting) {
  if (!waiting) return;
  // Other copies of the code share its rows, so each gets a copy that ends in `waiting`.
  std::unordered_map<MergedCallId, MergedCallId> copies{{MergedCallId(), waiting}};
  std::vector<MergedCallId> chain;
  const auto nest = [&](Origin& origin) {
    if (!origin.span) return;
    for (MergedCallId id = origin.caller; !copies.contains(id);
         id = program.merged_calls[id].origin.caller) {
      chain.push_back(id);
      if (chain.size() == kLongestCopiedChain)
        copies[program.merged_calls[id].origin.caller] = waiting;
    }
    for (; !chain.empty(); chain.pop_back()) {
      MergedCall copy = program.merged_calls[chain.back()];
      copy.origin.caller = copies.at(copy.origin.caller);
      copies[chain.back()] = program.merged_calls.add(copy);
    }
    origin.caller = copies.at(origin.caller);
  };
  for (const BlockId block : blocks) {
    for (const ValueId inst : program[block].insts) nest(program[inst].origin);
    nest(program[block].exit.origin);
  }
}

}  // namespace jird::ir
