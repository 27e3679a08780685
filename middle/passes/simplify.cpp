// Local clean-up: folds instructions and branches, finds known calls, skips empty blocks, joins
// straight lines of blocks, and removes parameters that always get one value.
#include <algorithm>
#include <utility>

#include "middle/analysis.h"
#include "middle/passes/fold.h"
#include "middle/passes/known_calls.h"
#include "middle/passes/passes.h"
#include "middle/passes/predecessors.h"

namespace jird::ir {
namespace {

// Each round exposes more, but nearly all is found in the first few.
constexpr int kMaxRounds = 6;

class Simplifier {
 public:
  explicit Simplifier(Program& program) : program_(program), uses_(count_uses(program)) {}

  void run(FunctionId function) {
    function_ = function;
    for (int round = 0; round < kMaxRounds; ++round) {
      changed_ = false;
      for (const BlockId block : blocks()) fold_block(block);
      reorder();
      predecessors_.find(program_, function);
      skip_empty_blocks();
      if (reorder()) predecessors_.find(program_, function);
      remove_constant_params();
      join_blocks();
      reorder();
      if (!changed_) break;
    }
  }

 private:
  [[nodiscard]] const std::vector<BlockId>& blocks() const { return program_[function_].blocks; }

  // Returns whether there was a need.
  bool reorder() {
    if (is_reshaped_) program_.order_blocks(function_);
    return std::exchange(is_reshaped_, false);
  }

  // Never too low for a block parameter, which is all that is asked of it.
  uint32_t& uses(ValueId value) {
    if (value.index >= uses_.size()) uses_.resize(program_.insts.size());
    return uses_[value];
  }

  void replace(ValueId old, ValueId replacement) {
    const uint32_t added = uses(old);
    uses(replacement) += added;
    program_.replace(old, replacement);
    changed_ = true;
  }

  void fold_block(BlockId id) {
    std::erase_if(program_[id].insts, [&](ValueId inst) {
      program_.resolve(program_[inst].args);
      const ValueId value = fold(program_, inst);
      if (value) replace(inst, program_.resolve(value));
      return static_cast<bool>(value);
    });
    Exit& exit = program_[id].exit;
    program_.resolve(exit.args);
    if (exit.kind == ExitKind::Branch) fold_branch(exit);
    if (exit.kind == ExitKind::Call || exit.kind == ExitKind::CallControl) {
      resolve_call(program_, id);
      program_.resolve(exit.args);
    }
  }

  // As in what is left of the contract `:? T` once it is proved.
  bool has_equal_sides(const Exit& branch) {
    const Block& yes = program_[branch.target];
    const Block& no = program_[branch.otherwise];
    const bool only_leaves = yes.exit.kind == ExitKind::Jump || yes.exit.kind == ExitKind::Return;
    if (!only_leaves || !yes.insts.empty() || !no.insts.empty() || yes.exit.kind != no.exit.kind ||
        yes.exit.target != no.exit.target) {
      return false;
    }
    return std::ranges::equal(yes.exit.args, no.exit.args, [&](ValueId left, ValueId right) {
      left = program_.resolve(left);
      right = program_.resolve(right);
      return left == right ||
             (left == branch.args[0] && program_.constant_value(right) == JIRD_FALSE);
    });
  }

  void fold_branch(Exit& exit) {
    while (program_[exit.args[0]].op == Op::Test && program_[exit.args[0]].tested == types::False) {
      const ValueId negation = exit.args[0];
      exit.args[0] = program_.resolve(program_[negation].args[0]);
      std::swap(exit.target, exit.otherwise);
      exit.is_likely = false;
      is_reshaped_ = true;
      // The negation dies, and the next run counts again.
      ++uses(exit.args[0]);
    }
    const TypeBits type = program_[exit.args[0]].type;
    if (type != types::False && (type & types::False) != 0 && !has_equal_sides(exit)) return;
    exit = {.kind = ExitKind::Jump, .target = type == types::False ? exit.otherwise : exit.target};
    changed_ = is_reshaped_ = true;
  }

  // Whether a block's exit can be copied to the blocks that jump to it.
  bool is_only_an_exit(const Block& block) {
    if (!block.insts.empty() || block.exit.is_call()) return false;
    if (block.exit.kind == ExitKind::Branch && block.exit.args != block.params) return false;
    return std::ranges::all_of(block.params, [&](ValueId param) {
      return uses(param) == std::ranges::count(block.exit.args, param);
    });
  }

  BlockId block_that_jumps_to(BlockId target) {
    const BlockId edge = program_.add_block();
    program_[edge].exit = {.kind = ExitKind::Jump, .target = target};
    return edge;
  }

  void take_exit(BlockId from, BlockId skipped) {
    Exit exit = program_[skipped].exit;
    if (exit.kind == ExitKind::Branch) {
      // The branch's targets will have several predecessors, which must all be jumps.
      exit.target = block_that_jumps_to(exit.target);
      exit.otherwise = block_that_jumps_to(exit.otherwise);
    }
    const std::vector<ValueId>& params = program_[skipped].params;
    const std::vector<ValueId> given = program_[from].exit.args;
    for (const ValueId arg : given) --uses(arg);
    for (ValueId& arg : exit.args) {
      const auto param = std::ranges::find(params, arg);
      if (param != params.end()) arg = given[param - params.begin()];
      ++uses(arg);
    }
    if (exit.kind == ExitKind::Branch) fold_branch(exit);
    program_[from].exit = std::move(exit);
    changed_ = is_reshaped_ = true;
  }

  // Going backwards, each jump finds its target already as short as it can be.
  void skip_empty_blocks() {
    skippable_.assign(blocks().size(), false);
    for (auto at = static_cast<uint32_t>(blocks().size()); at-- > 0;) {
      const BlockId id = blocks()[at];
      if (const Exit& exit = program_[id].exit;
          exit.kind == ExitKind::Jump && skippable_[predecessors_.position(exit.target)]) {
        take_exit(id, exit.target);
      }
      if (Exit& exit = program_[id].exit; exit.is_call() && exit.target) {
        make_tail_call(program_, exit);
        is_reshaped_ |= !exit.target;
      }
      const std::span<const uint32_t> sources = predecessors_.of(at);
      const bool is_join = sources.size() > 1 && sources.back() < at;
      skippable_[at] = is_join && is_only_an_exit(program_[id]);
    }
  }

  void remove_constant_params() {
    for (uint32_t at = 1; at < blocks().size(); ++at) {
      std::vector<ValueId>& params = program_[blocks()[at]].params;
      const std::span<const uint32_t> sources = predecessors_.of(at);
      const auto exit_of = [&](uint32_t source) -> Exit& {
        return program_[blocks()[source]].exit;
      };
      if (params.empty() || exit_of(sources[0]).kind != ExitKind::Jump) continue;
      for (size_t i = params.size(); i-- > 0;) {
        const ValueId first = program_.resolve(exit_of(sources[0]).args[i]);
        const bool is_constant = std::ranges::all_of(sources, [&](uint32_t source) {
          const ValueId given = program_.resolve(exit_of(source).args[i]);
          return given == first || given == params[i];
        });
        if (!is_constant) continue;
        // The jumps' own uses go away with the parameter.
        for (const uint32_t source : sources) {
          std::vector<ValueId>& args = exit_of(source).args;
          --uses(program_.resolve(args[i]));
          args.erase(args.begin() + static_cast<ptrdiff_t>(i));
        }
        if (!program_.is_replaced(params[i])) replace(params[i], first);
        params.erase(params.begin() + static_cast<ptrdiff_t>(i));
      }
    }
  }

  void join_blocks() {
    for (const BlockId id : blocks()) {
      Block& block = program_[id];
      while (block.exit.kind == ExitKind::Jump &&
             predecessors_.of(predecessors_.position(block.exit.target)).size() == 1) {
        Block next = std::exchange(program_[block.exit.target], {});
        block.insts.insert(block.insts.end(), next.insts.begin(), next.insts.end());
        block.exit = std::move(next.exit);
        changed_ = is_reshaped_ = true;
      }
    }
  }

  Program& program_;
  Table<ValueId, uint32_t> uses_;
  FunctionId function_;
  Predecessors predecessors_;
  std::vector<bool> skippable_;
  bool changed_ = false;
  bool is_reshaped_ = false;  // since the blocks were last put in order
};

}  // namespace

void simplify(Program& program) {
  // Dead code hides what the second run finds, such as a parameter that only its branch uses.
  // That is too little for the time that it would take in a large program.
  for (int runs = is_large(program) ? 1 : 2; runs > 0; --runs) {
    Simplifier simplifier(program);
    for (const FunctionId function : program.live) simplifier.run(function);
    program.refresh();
    remove_dead_code(program);
  }
}

}  // namespace jird::ir
