// Gives a function that calls a parameter a copy for each procedure that it is passed. This does
// for `fold`, `sort` and others that recur, or are large, what inlining does for small loops.
#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "middle/analysis.h"
#include "middle/passes/copier.h"
#include "middle/passes/passes.h"
#include "middle/passes/splice.h"

namespace jird::ir {
namespace {

constexpr size_t kMaxSpecializedSize = 400;
// All the copies together may be this large, and a share of the program more.
constexpr size_t kBaseBudget = 2000;
constexpr size_t kProgramShare = 16;
// Copies for the calls in copies end at this depth.
constexpr uint32_t kMaxDepth = 4;

// The parameters that are called, or passed on to one that is. A recursion that passes itself new
// procedures, as in continuation-passing style, would need copies without end.
std::set<ValueId> find_called_params(const Program& program) {
  const Table<ValueId, FunctionId> owners = find_owners(program);
  const auto lies_in = [&](FunctionId inner, FunctionId outer) {
    while (inner && inner != outer) inner = owners[program[inner].value];
    return static_cast<bool>(inner);
  };
  std::vector<ValueId> pending;
  std::set<ValueId> varying;
  std::unordered_map<ValueId, std::vector<ValueId>> given;
  for_each_block(program, [&](FunctionId caller, const Block& block) {
    const Exit& exit = block.exit;
    if (exit.kind == ExitKind::Call) pending.push_back(exit.args[0]);
    const FunctionId callee = known_callee(program, exit);
    for (size_t i = 1; callee && i < exit.args.size(); ++i) {
      const ValueId param = program.params(callee)[i - 1];
      given[param].push_back(exit.args[i]);
      if (exit.args[i] != param && lies_in(caller, callee)) varying.insert(param);
    }
  });
  std::set<ValueId> called;
  while (!pending.empty()) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (program[value].op != Op::Param || varying.contains(value) || !called.insert(value).second)
      continue;
    pending.insert(pending.end(), given[value].begin(), given[value].end());
  }
  return called;
}

class Specializer {
 public:
  explicit Specializer(Program& program) : program_(program) {
    const std::set<ValueId> called = find_called_params(program);
    for (const FunctionId function : program.live) {
      budget_ += size_of(program, function) / kProgramShare;
      const std::vector<ValueId>& params = program.params(function);
      for (size_t i = 0; i < params.size(); ++i) {
        if (called.contains(params[i]) && size_of(program, function) <= kMaxSpecializedSize)
          called_positions_[function].push_back(i);
      }
      note_blocks(program[function].blocks, 0);
    }
  }

  // Returns whether it made a copy.
  bool run() {
    for (; !calls_.empty(); calls_.pop_front()) {
      while (redirect(calls_.front())) {
      }
    }
    return !copies_.empty();
  }

 private:
  struct Call {
    BlockId block;
    uint32_t depth;
  };
  // The last part tells apart copies of library code that are blamed on different calls.
  using Key = std::tuple<FunctionId, size_t, ValueId, uint32_t>;

  void note_blocks(const std::vector<BlockId>& blocks, uint32_t depth) {
    for (const BlockId block : blocks) {
      if (program_[block].exit.kind == ExitKind::CallKnown) calls_.push_back({block, depth});
      for (const ValueId id : program_[block].insts) {
        if (program_[id].makes_procedure()) homes_[id] = block;
      }
    }
  }

  // The copy must see both the procedure and what the function sees, so one of them has to float.
  void place(ValueId copy, ValueId function, ValueId procedure) {
    const ValueId neighbour = program_[function].floats ? procedure : function;
    program_[copy].floats = program_[neighbour].floats;
    if (program_[copy].floats) return;
    const BlockId home = homes_.at(neighbour);
    homes_[copy] = home;
    std::vector<ValueId>& insts = program_[home].insts;
    insts.insert(std::ranges::find(insts, neighbour) + 1, copy);
  }

  FunctionId copy_for(Call call, FunctionId callee, size_t position, ValueId procedure) {
    const Origin origin = program_[call.block].exit.origin;
    const bool is_local = !program_[procedure].floats;
    const bool inherits = is_local && !program_[callee].origin.span && origin.span;
    const Key key{callee, position, procedure, inherits ? origin.span.begin : 0};
    if (const auto found = copies_.find(key); found != copies_.end()) return found->second;

    const size_t size = size_of_copy(program_, callee);
    if (call.depth == kMaxDepth || size > std::min(kMaxSpecializedSize, budget_)) return {};
    budget_ -= size;
    const FunctionId neighbour = is_local ? clauses_of(program_, procedure).front() : callee;
    Copier copier(program_, program_[neighbour].home);
    const FunctionId copy = copies_[key] = copier.copy_function(callee);
    if (inherits) {
      program_[copy].origin.span = origin.span;
      program_[copy].origin.procedure = origin.procedure;
      copier.inherit_origins(program_[copy].blocks, lend_origin(origin));
    }
    place(program_[copy].value, program_[callee].value, procedure);
    program_.replace(program_.params(copy)[position], procedure);
    std::vector<size_t> others = called_positions_[callee];
    std::erase(others, position);
    called_positions_[copy] = std::move(others);
    note_blocks(copier.all_blocks(), call.depth + 1);
    return copy;
  }

  bool redirect(Call call) {
    const FunctionId callee = known_callee(program_, program_[call.block].exit);
    for (const size_t position : std::vector(called_positions_[callee])) {
      const ValueId procedure = program_.resolve(program_[call.block].exit.args[position + 1]);
      const Inst& given = program_[procedure];
      if (!given.makes_procedure() || (given.op == Op::CaseLambda && given.args.size() == 1) ||
          !(given.floats || program_[program_[callee].value].floats))
        continue;
      if (const FunctionId copy = copy_for(call, callee, position, procedure)) {
        program_[call.block].exit.args[0] = program_[copy].value;
        return true;
      }
    }
    return false;
  }

  Program& program_;
  size_t budget_ = kBaseBudget;
  std::unordered_map<FunctionId, std::vector<size_t>> called_positions_;
  std::unordered_map<ValueId, BlockId> homes_;
  std::deque<Call> calls_;
  std::map<Key, FunctionId> copies_;
};

}  // namespace

void specialize_calls(Program& program) {
  if (!Specializer(program).run()) return;
  program.refresh();
  simplify(program);
  contify(program);
  simplify(program);
}

}  // namespace jird::ir
