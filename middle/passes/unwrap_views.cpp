// A parameter of a block or of a known function, which holds a view only for its object to be read,
// gets the object instead. A view that was made to be passed there is then not made at all.
#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "middle/analysis.h"
#include "middle/emitter.h"
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

// Each round moves the reads one call or one join closer to the cast.
constexpr int kMaxUnwrappingRounds = 4;

class Unwrapper {
 public:
  explicit Unwrapper(Program& program)
      : program_(program),
        escaping_(find_escaping(program)),
        object_slot_(program.constant(jird_fixnum(0))) {}

  // Returns whether it changed anything.
  bool run() {
    find_params();
    for (const FunctionId function : program_.live) {
      for (const BlockId block : program_[function].blocks) pass_objects(block);
    }
    for (const auto& [param, reads] : reads_) {
      program_[param].type = types::Any;
      for (const ValueId read : reads) program_.replace(read, param);
    }
    program_.refresh();
    return !reads_.empty();
  }

 private:
  // Calls visit(position, parameter) for each argument whose parameter has no unknown source.
  template <typename Visit>
  void for_each_argument(const Exit& exit, Visit visit) const {
    const FunctionId callee = known_callee(program_, exit);
    if (callee ? escaping_[callee] : exit.kind != ExitKind::Jump) return;
    const std::vector<ValueId>& params =
        program_[callee ? program_[callee].entry : exit.target].params;
    for (size_t i = 0; i < params.size(); ++i) visit(callee ? i + 1 : i, params[i]);
  }

  [[nodiscard]] bool reads_object(const Inst& inst) const {
    return inst.is_prim(PrimId::record_ref) && inst.args[2] == object_slot_ &&
           has_base(program_, inst.args[1], program_.view_base);
  }

  void find_params() {
    Table<ValueId, uint32_t> other_uses = count_uses(program_);
    std::unordered_set<ValueId> given;
    for_each_block(program_, [&](FunctionId, const Block& block) {
      for (const ValueId id : block.insts) {
        if (!reads_object(program_[id])) continue;
        reads_[program_[id].args[0]].push_back(id);
        --other_uses[program_[id].args[0]];
      }
      for_each_argument(block.exit, [&](size_t position, ValueId param) {
        given.insert(param);
        if (block.exit.args[position] == param) --other_uses[param];
      });
    });
    // With no test or check left on it, a parameter that is read holds nothing but views.
    std::erase_if(reads_, [&](const auto& entry) {
      return !given.contains(entry.first) || other_uses[entry.first] != 0 ||
             program_[entry.first].type != types::Record;
    });
  }

  void pass_objects(BlockId block) {
    for_each_argument(program_[block].exit, [&](size_t position, ValueId param) {
      ValueId& view = program_[block].exit.args[position];
      if (!reads_.contains(param) || view == param) return;
      view = Emitter(program_, block)
                 .prim(PrimId::record_ref, {view, program_.view_base, object_slot_});
    });
  }

  Program& program_;
  const Table<FunctionId, bool> escaping_;
  const ValueId object_slot_;
  std::unordered_map<ValueId, std::vector<ValueId>> reads_;  // of the parameters to change
};

}  // namespace

void unwrap_views(Program& program) {
  for (int round = 0; program.view_base && round < kMaxUnwrappingRounds; ++round) {
    if (!Unwrapper(program).run()) break;
  }
}

}  // namespace jird::ir
