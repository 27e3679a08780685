// A continuation that only its receiver calls, as for an early exit from a loop, need not be
// captured: calling it is returning from the receiver. So it is in a function that the receiver
// passes it to in a tail call, and such a function gets a copy that returns.
#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>

#include "middle/analysis.h"
#include "middle/emitter.h"
#include "middle/passes/copier.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

bool checks_procedure(const Inst& inst, ValueId value) {
  return inst.op == Op::CheckType && inst.tested == types::Procedure && inst.args[0] == value;
}

bool calls(const Exit& exit, ValueId value) {
  return exit.kind == ExitKind::Call && exit.args[0] == value;
}

// The index of a parameter of a function, which holds the continuation of its call.
using Holder = std::pair<FunctionId, size_t>;

std::optional<Holder> next_holder(const Program& program, const Exit& exit, ValueId continuation) {
  if (exit.kind != ExitKind::CallKnown || !exit.is_tail_call()) return {};
  const auto found = std::ranges::find(exit.args, continuation);
  if (found == exit.args.end()) return {};
  return Holder{known_callee(program, exit), found - exit.args.begin() - 1};
}

class Escapes {
 public:
  explicit Escapes(Program& program) : program_(program), uses_(count_uses(program)) {}

  // Returns whether it found any.
  bool replace_captures() {
    std::vector<BlockId> blocks;
    for (const FunctionId function : program_.live)
      std::ranges::copy(program_[function].blocks, std::back_inserter(blocks));
    std::vector<BlockId> captures;
    std::ranges::copy_if(blocks, std::back_inserter(captures),
                         [&](BlockId id) { return can_replace(program_[id].exit); });
    if (captures.empty()) return false;

    const ValueId nothing = program_.constant(JIRD_VOID);
    mark_ = program_.insts.add(program_[nothing]);
    for (const BlockId id : captures) {
      return_instead({program_[program_[id].exit.args[0]].function, 0});
      program_[id].exit.kind = ExitKind::CallKnown;
      program_[id].exit.args.push_back(nothing);
    }

    std::map<Holder, ValueId> copies;
    for (const auto& [function, index] : helpers_) {
      Copier copier(program_, program_[function].home);
      const FunctionId copy = copier.copy_function(function);
      program_[program_[copy].value].floats = true;
      return_instead({copy, index});
      copies[{function, index}] = program_[copy].value;
      std::ranges::copy(copier.all_blocks(), std::back_inserter(blocks));
    }
    for (const BlockId id : blocks) {
      Exit& exit = program_[id].exit;
      if (const auto helper = next_holder(program_, exit, mark_)) {
        exit.args[0] = copies.at(*helper);
        exit.args[helper->second + 1] = nothing;
      }
    }
    return true;
  }

 private:
  // If so, it also notes the functions that need copies.
  bool can_replace(const Exit& exit) {
    if (exit.kind != ExitKind::CallControl || exit.control != PrimId::call_cc) return false;
    const FunctionId receiver = program_[exit.args[0]].function;
    std::vector<Holder> pending;
    if (!receiver || uses_[exit.args[0]] != 1 || program_[receiver].has_rest ||
        program_.params(receiver).size() != 1 || !only_escapes({receiver, 0}, pending))
      return false;

    std::set<Holder> found;
    size_t size = 0;
    while (!pending.empty()) {
      const Holder helper = pending.back();
      pending.pop_back();
      if (helpers_.contains(helper) || !found.insert(helper).second) continue;
      if (!program_[program_[helper.first].value].floats) return false;
      size += size_of_copy(program_, helper.first);
      if (size > budget_ || !only_escapes(helper, pending)) return false;
    }
    budget_ -= size;
    helpers_.merge(found);
    return true;
  }

  bool only_escapes(Holder holder, std::vector<Holder>& passed_to) const {
    const ValueId continuation = program_.params(holder.first)[holder.second];
    uint32_t uses = uses_[continuation];
    for (const BlockId id : program_[holder.first].blocks) {
      for (const ValueId inst : program_[id].insts) {
        // The continuation would restore the winders, handlers and parameters.
        if (program_[inst].is_prim(PrimId::set_root)) return false;
        if (checks_procedure(program_[inst], continuation)) --uses;
      }
      if (calls(program_[id].exit, continuation)) --uses;
      if (const auto next = next_holder(program_, program_[id].exit, continuation)) {
        passed_to.push_back(*next);
        --uses;
      }
    }
    return uses == 0;
  }

  void return_instead(Holder holder) {
    const ValueId continuation = program_.params(holder.first)[holder.second];
    for (const BlockId id : program_[holder.first].blocks) {
      std::erase_if(program_[id].insts,
                    [&](ValueId inst) { return checks_procedure(program_[inst], continuation); });
      if (!calls(program_[id].exit, continuation)) {
        std::ranges::replace(program_[id].exit.args, continuation, mark_);
        continue;
      }
      Emitter code(program_, id);
      const auto results = std::span(program_[id].exit.args).subspan(1);
      code.finish({.kind = ExitKind::Return, .args = {code.apply(PrimId::values, results)}});
    }
  }

  Program& program_;
  const Table<ValueId, uint32_t> uses_;
  size_t budget_ = 1000;  // for the size of all the copies
  std::set<Holder> helpers_;
  ValueId mark_;  // stands for the continuation in a call, until the callee has its copy
};

// The library asks this so that it can leave out its guards against a second return.
void answer_reentry_questions(Program& program) {
  static const PrimId question = find_prim("%may-reenter?").value();
  const bool may_reenter = find_abilities(program).captures_continuations;
  bool is_asked = false;
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      if (!program[id].is_prim(question)) continue;
      program.replace(id, program.constant(jird_boolean(may_reenter)));
      is_asked = true;
    }
  });
  if (!is_asked) return;
  program.refresh();
  simplify(program);
}

}  // namespace

void jump_for_escapes(Program& program) {
  // Once an inner receiver is part of an outer one, that may be the only one to call its own.
  constexpr int kMaxNesting = 3;
  for (int round = 0; round < kMaxNesting && Escapes(program).replace_captures(); ++round) {
    program.refresh();
    contify(program);
    simplify(program);
  }
  answer_reentry_questions(program);
}

}  // namespace jird::ir
