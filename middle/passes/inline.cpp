// Copies small functions into their callers. A function that is passed a procedure may be larger,
// since its copy calls that procedure directly: this is how `map` and `for-each` become loops.
#include <algorithm>
#include <unordered_set>

#include "middle/analysis.h"
#include "middle/graph.h"
#include "middle/passes/copier.h"
#include "middle/passes/passes.h"
#include "middle/passes/splice.h"

namespace jird::ir {
namespace {

constexpr size_t kAlwaysInlined = 16;
constexpr size_t kLeafInlined = 32;    // a call that returns costs more than its own code
constexpr size_t kHotFactor = 2;       // for those two, at a call in a loop or a recursion
constexpr size_t kMaxHotCaller = 400;  // in a larger one, most calls are not on the hot path
constexpr size_t kHigherOrderInlined = 120;
constexpr size_t kEntryInlined = 300;
// No more is inlined into a function once a round has made it this much larger.
constexpr size_t kMaxGrowth = 4000;

// How often a call is likely to run.
enum class Heat : uint8_t { Once, Usual, Hot };

// What a copy of a function would hold, with the functions inside it.
struct Summary {
  size_t size = 0;
  bool loops = false;
  bool calls = false;            // and goes on afterwards
  bool is_pinned = false;        // it recurs, or it passes the place of a call on by itself
  std::vector<ValueId> applied;  // values that it calls
};

class Inliner {
 public:
  Inliner(Program& program, bool only_entries)
      : program_(program), only_entries_(only_entries), visited_(program.functions.size()) {}

  // Callees go first, so that what is copied has had its own calls inlined.
  void visit(FunctionId function) {
    if (function.index >= visited_.size() || visited_[function]) return;
    visited_[function] = true;
    const std::vector<BlockId> blocks = program_[function].blocks;
    for (const BlockId block : blocks) {
      for (const ValueId inst : std::vector(program_[block].insts)) {
        if (program_[inst].op == Op::Lambda) visit(program_[inst].function);
      }
      if (const FunctionId callee = callee_of(block)) visit(callee);
    }

    const std::vector<bool> is_in_loop = FlowGraph(program_, function).find_cyclic();
    const bool recurs = calls_itself(program_, function);
    const bool may_be_hot = !is_large_ && size_of(program_, function) <= kMaxHotCaller;
    const Heat usual = function == program_.main ? Heat::Once : Heat::Usual;
    size_t growth = 0;
    for (size_t at = 0; at < blocks.size(); ++at) {
      const BlockId block = blocks[at];
      const FunctionId callee = callee_of(block);
      if (!callee || callee == function || program_[callee].stays_apart) continue;
      if (only_entries_ && !program_[callee].is_entry) continue;
      const Summary summary = summarize(callee);
      const Heat repeated = may_be_hot ? Heat::Hot : Heat::Usual;
      const Heat heat = recurs || is_in_loop[at] ? repeated : usual;
      if (summary.is_pinned || summary.size > budget(callee, summary, program_[block].exit, heat))
        continue;
      if (summary.size > kAlwaysInlined) {
        growth += summary.size;
        if (growth > kMaxGrowth) continue;
      }
      inline_call(function, block, callee);
    }
    program_.order_blocks(function);
  }

 private:
  FunctionId callee_of(BlockId block) const { return known_callee(program_, program_[block].exit); }

  void add_to_summary(FunctionId part, ValueId whole, Summary& summary) const {
    std::unordered_set<BlockId> earlier;
    for (const BlockId id : program_[part].blocks) {
      const Block& block = program_[id];
      earlier.insert(id);
      summary.loops |= earlier.contains(block.exit.target);
      summary.size += size_of(block);
      if (summary.size > (only_entries_ ? kEntryInlined : kHigherOrderInlined)) return;
      summary.calls |= block.exit.is_call() && block.exit.target;
      for_each_use(program_, block, [&](ValueId used) { summary.is_pinned |= used == whole; });
      if (block.exit.kind == ExitKind::Call) summary.applied.push_back(block.exit.args[0]);
      for (const ValueId inst : block.insts) {
        summary.is_pinned |= program_[inst].is_prim(PrimId::set_site);
        if (program_[inst].op == Op::Lambda)
          add_to_summary(program_[inst].function, whole, summary);
      }
    }
  }

  Summary summarize(FunctionId function) const {
    Summary summary;
    add_to_summary(function, program_[function].value, summary);
    return summary;
  }

  size_t budget(FunctionId callee, const Summary& summary, const Exit& call, Heat heat) const {
    if (only_entries_) return kEntryInlined;
    const std::vector<ValueId>& params = program_.params(callee);
    for (size_t i = 0; i < params.size(); ++i) {
      if (program_[call.args[i + 1]].makes_procedure() &&
          std::ranges::count(summary.applied, params[i]) != 0) {
        return kHigherOrderInlined;
      }
    }
    // Clang optimizes only the code that may repeat, and a loop would bring the rest into that.
    if (heat == Heat::Once && summary.loops) return 0;
    const size_t size = call.target && !summary.calls ? kLeafInlined : kAlwaysInlined;
    return heat == Heat::Hot ? size * kHotFactor : size;
  }

  void inline_call(FunctionId caller, BlockId block, FunctionId callee) {
    const Origin call = program_[block].exit.origin;
    Copier copier(program_, program_[caller].home);
    const std::vector<BlockId> copies = copier.copy_code(callee);
    if (program_.on_inline) program_.on_inline(call, copier.all_blocks());
    nest_origins(program_, copies, add_waiting_call(program_, call));
    copier.inherit_origins(copies, call);
    for (const BlockId copy : copies) return_to(program_, copy, program_[block].exit.target);
    call_by_jumping(program_[block].exit, copies[0]);
  }

  Program& program_;
  bool only_entries_;
  const bool is_large_ = is_large(program_);
  Table<FunctionId, bool> visited_;  // of the functions that were there at the start
};

void inline_all(Program& program, bool only_entries) {
  Inliner inliner(program, only_entries);
  for (const FunctionId function : program.live) inliner.visit(function);
  program.refresh();
}

}  // namespace

void inline_calls(Program& program) { inline_all(program, false); }

void inline_entries(Program& program) {
  if (std::ranges::any_of(program.live, [&](FunctionId id) { return program[id].is_entry; })) {
    inline_all(program, true);
    // A local entry that nothing calls any more must go, or it would count as a caller of its body.
    simplify(program);
  }
}

}  // namespace jird::ir
