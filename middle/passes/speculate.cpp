// Makes a second version of the code that probably computes with flonums. The first tests each
// operand once and goes over to the second if it is something else; so flow typing, which runs
// next, finds only flonums in the first, and they stay unboxed. The versions meet again before a
// call, and each round of a loop chooses anew.
//
// This is block versioning (Melançon, Feeley and Serrano, ECOOP 2024) with two versions, and with a
// guess in place of a search.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "middle/analysis.h"
#include "middle/passes/copier.h"
#include "middle/passes/passes.h"
#include "middle/passes/predict.h"
#include "middle/ssa_variable.h"

namespace jird::ir {
namespace {

// A lone operation has inline paths already. Beyond the largest size, clang's time counts for more.
constexpr size_t kMinOperations = 3;
constexpr size_t kMaxSpeculatedSize = 1500;

class Speculator {
 public:
  Speculator(Program& program, const Table<ValueId, Guess>& guesses,
             const Table<ValueId, bool>& is_captured, FunctionId function)
      : program_(program), guesses_(guesses), is_captured_(is_captured), function_(function) {}

  void run() {
    if (size_of(program_, function_) > kMaxSpeculatedSize || !is_worthwhile()) return;
    for (const BlockId block : std::vector(program_[function_].blocks)) split(block);
    program_.order_blocks(function_);
    guard_loops();
    program_.order_blocks(function_);
    copy_blocks();
    for (const auto& [block, values] : guards_) {
      const BlockId next = program_[block].exit.target;
      if (!block_copies_.contains(next)) continue;
      if (loop_guards_.contains(block) && block_copies_.contains(block))
        write_guard(block_copies_[block], renamed(values), next);
      write_guard(block, values, next);
    }
    program_.order_blocks(function_);
    repair_uses();
  }

 private:
  [[nodiscard]] bool is_doubtful(ValueId value) const {
    const TypeBits type = program_[value].type;
    return value.index < guesses_.size() && guesses_[value] == Guess::Flonum &&
           type != types::Flonum && (type & types::Flonum) != 0;
  }

  [[nodiscard]] bool is_speculative(ValueId id) const {
    return is_generic_arithmetic(program_[id]) &&
           std::ranges::any_of(program_[id].args, [&](ValueId arg) { return is_doubtful(arg); });
  }

  bool is_worthwhile() {
    size_t operations = 0;
    for (const BlockId block : program_[function_].blocks) {
      for (const ValueId inst : program_[block].insts) {
        if (!is_speculative(inst)) continue;
        ++operations;
        operands_.insert(program_[inst].args.begin(), program_[inst].args.end());
      }
    }
    return operations >= kMinOperations;
  }

  BlockId new_block(Exit exit) { return program_.blocks.add({.exit = std::move(exit)}); }
  BlockId jump_to(BlockId target) { return new_block({.kind = ExitKind::Jump, .target = target}); }

  // Ends a block at each place for a guard, and lets only jumps lead to a call or out of a branch.
  void split(BlockId block) {
    if (program_[block].exit.is_call()) split_block(program_, block, program_[block].insts.size());
    if (program_[block].exit.kind == ExitKind::Branch) {
      const BlockId yes = jump_to(program_[block].exit.target);
      const BlockId no = jump_to(program_[block].exit.otherwise);
      program_[block].exit.target = yes;
      program_[block].exit.otherwise = no;
      edges_.insert({yes, no});
    }
    std::unordered_set<ValueId> settled;
    for (size_t i = 0; i < program_[block].insts.size(); ++i) {
      const ValueId id = program_[block].insts[i];
      if (!is_speculative(id)) continue;
      std::vector<ValueId> values;
      for (const ValueId arg : program_[id].args) {
        if (is_doubtful(arg) && settled.insert(arg).second) values.push_back(arg);
      }
      if (values.empty()) continue;
      // The guard goes above the operation's own checks, and makes them needless.
      size_t first = i;
      while (first > 0 && program_[program_[block].insts[first - 1]].op == Op::CheckType) --first;
      guards_.emplace_back(block, std::move(values));
      block = split_block(program_, block, first);
      i -= first;
    }
  }

  // A loop's parameters are flonums in its first version if every jump there has tested them.
  void guard_loops() {
    const FlowGraph graph(program_, function_);
    for (uint32_t at = 0; at < graph.size(); ++at) {
      if (!graph.is_loop_header(at)) continue;
      for (const uint32_t source : graph.predecessors[at]) {
        const BlockId block = graph.blocks[source];
        std::vector<ValueId> values;
        for (size_t i = 0; i < program_[block].exit.args.size(); ++i) {
          const ValueId param = program_[graph.blocks[at]].params[i];
          if (is_doubtful(param) && operands_.contains(param))
            values.push_back(program_[block].exit.args[i]);
        }
        if (values.empty()) continue;
        guards_.emplace_back(block, std::move(values));
        loop_guards_.insert(block);
      }
    }
  }

  [[nodiscard]] bool can_copy(const Block& block) const {
    const auto is_pinned = [&](ValueId id) {
      return program_[id].makes_procedure() || program_[id].is_prim(PrimId::cell) ||
             (id.index < is_captured_.size() && is_captured_[id]);
    };
    return !block.exit.is_call() && std::ranges::none_of(block.insts, is_pinned) &&
           std::ranges::none_of(block.params, is_pinned);
  }

  // The blocks from which arithmetic can be reached without passing one that has a single version.
  std::vector<bool> find_useful(const FlowGraph& graph) const {
    std::vector<bool> useful(graph.size());
    std::vector<uint32_t> pending;
    for (uint32_t at = 0; at < graph.size(); ++at) {
      const BlockId block = graph.blocks[at];
      if (loop_guards_.contains(block) ||
          std::ranges::any_of(program_[block].insts,
                              [&](ValueId inst) { return is_speculative(inst); })) {
        pending.push_back(at);
      }
    }
    while (!pending.empty()) {
      const uint32_t at = pending.back();
      pending.pop_back();
      if (useful[at] || !can_copy(program_[graph.blocks[at]])) continue;
      useful[at] = true;
      pending.insert(pending.end(), graph.predecessors[at].begin(), graph.predecessors[at].end());
    }
    for (uint32_t at = 0; at < graph.size(); ++at) {
      if (edges_.contains(graph.blocks[at])) useful[at] = useful[graph.predecessors[at][0]];
    }
    return useful;
  }

  std::vector<ValueId> renamed(std::vector<ValueId> values) const {
    rename_values(values, value_copies_);
    return values;
  }

  void copy_blocks() {
    const FlowGraph graph(program_, function_);
    const std::vector<bool> useful = find_useful(graph);
    for (uint32_t at = 0; at < graph.size(); ++at) {
      if (!useful[at]) continue;
      Block copy = program_[graph.blocks[at]];
      for (std::vector<ValueId>* values : {&copy.params, &copy.insts}) {
        for (ValueId& value : *values) {
          originals_.push_back(value);
          value = value_copies_[originals_.back()] = program_.insts.add(program_[value]);
        }
      }
      block_copies_[graph.blocks[at]] = program_.blocks.add(std::move(copy));
    }
    for (const auto& [original, id] : block_copies_) {
      rename_uses(program_, id, value_copies_);
      Block& copy = program_[id];
      for (BlockId* next : {&copy.exit.target, &copy.exit.otherwise}) {
        if (block_copies_.contains(*next)) *next = block_copies_[*next];
      }
    }
  }

  // Replaces the block's jump with one to `first_version` if all the values are flonums.
  void write_guard(BlockId block, const std::vector<ValueId>& values, BlockId first_version) {
    Exit jump = program_[block].exit;
    for (const ValueId value : values) {
      const ValueId test =
          program_.append(block, {.op = Op::Test, .args = {value}, .tested = types::Flonum});
      jump.target = block_copies_.at(first_version);
      const BlockId failed = new_block(jump);
      const BlockId passed = new_block({});
      program_[block].exit = {.kind = ExitKind::Branch,
                              .args = {test},
                              .target = passed,
                              .otherwise = failed,
                              .is_likely = true};
      block = passed;
    }
    jump.target = first_version;
    program_[block].exit = std::move(jump);
  }

  // A value and its copy are one variable, whose uses take whichever was computed last.
  void repair_uses() {
    struct Use {
      uint32_t block;
      ValueId inst;  // none for the exit
      size_t position;
    };
    const FlowGraph graph(program_, function_);
    std::unordered_map<ValueId, uint32_t> homes;
    std::unordered_map<ValueId, std::vector<Use>> uses;
    for (uint32_t at = 0; at < graph.size(); ++at) {
      const Block& block = program_[graph.blocks[at]];
      const auto record = [&](ValueId user, const std::vector<ValueId>& args) {
        for (size_t i = 0; i < args.size(); ++i) uses[args[i]].push_back({at, user, i});
      };
      for (const ValueId param : block.params) homes[param] = at;
      for (const ValueId inst : block.insts) {
        homes[inst] = at;
        record(inst, program_[inst].args);
      }
      record({}, block.exit.args);
    }

    for (const ValueId original : originals_) {
      SsaVariable variable(program_, graph);
      const std::array versions{original, value_copies_[original]};
      for (const ValueId version : versions) {
        if (homes.contains(version)) variable.set_at_exit(homes[version], version);
      }
      for (const ValueId version : versions) {
        for (const Use& use : uses[version]) {
          if (homes.contains(version) && homes[version] == use.block) continue;
          const ValueId value = variable.at_entry(use.block);
          (use.inst ? program_[use.inst].args
                    : program_[graph.blocks[use.block]].exit.args)[use.position] = value;
        }
      }
    }
  }

  Program& program_;
  const Table<ValueId, Guess>& guesses_;
  const Table<ValueId, bool>& is_captured_;
  FunctionId function_;
  std::unordered_set<ValueId> operands_;
  std::unordered_set<BlockId> edges_;
  std::vector<std::pair<BlockId, std::vector<ValueId>>> guards_;  // each block ends in a jump
  std::unordered_set<BlockId> loop_guards_;
  std::unordered_map<BlockId, BlockId> block_copies_;
  Renaming value_copies_;
  std::vector<ValueId> originals_;
};

Table<ValueId, bool> find_captured(const Program& program) {
  const Table<ValueId, FunctionId> owners = find_owners(program);
  Table<ValueId, bool> captured(program.insts.size());
  for_each_block(program, [&](FunctionId function, const Block& block) {
    for_each_use(program, block, [&](ValueId used) {
      captured[used] = captured[used] || owners[used] != function;
    });
  });
  return captured;
}

}  // namespace

void speculate(Program& program) {
  const Table<ValueId, Guess> guesses = guess_numbers(program);
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      Inst& inst = program[id];
      inst.expects_exact =
          is_generic_arithmetic(inst) &&
          std::ranges::any_of(inst.args, [&](ValueId arg) { return guesses[arg] == Guess::Exact; });
    }
  });
  const Table<ValueId, bool> is_captured = find_captured(program);
  for (const FunctionId function : program.live)
    Speculator(program, guesses, is_captured, function).run();
  program.refresh();
}

}  // namespace jird::ir
