// A function may run from the moment at which the top level first mentions something that leads to
// it. Binding a method does not count as that, until the method's name may be looked up.
#include "middle/passes/method_survey.h"

#include <algorithm>
#include <utility>

#include "middle/graph.h"

namespace jird::ir {
namespace {

class Surveyor {
 public:
  explicit Surveyor(const Program& program)
      : program_(program), reached_(program.functions.size()) {}

  MethodSurvey run() {
    const FlowGraph graph(program_, program_.main);
    reached_[program_.main] = true;
    uint32_t farthest_target = 0;
    for (uint32_t at = 0; at < graph.size(); ++at) {
      // The top level has no loops yet, so a block that no edge passes over is unconditional.
      const bool is_unconditional = farthest_target <= at;
      for (const uint32_t next : graph.successors[at]) {
        farthest_target = std::max(farthest_target, next);
      }
      const BlockId block = graph.blocks[at];
      for (const ValueId id : program_[block].insts) {
        if (!is_unconditional || !define(id)) visit_inst(block, id);
        advance();
      }
      for (const ValueId arg : program_[block].exit.args) mention(arg);
      advance();
    }
    return std::move(survey_);
  }

 private:
  [[nodiscard]] bool is_constant(ValueId value) const { return program_[value].op == Op::Constant; }

  void advance() {
    while (!pending_.empty()) {
      const FunctionId function = pending_.back();
      pending_.pop_back();
      for (const BlockId block : program_[function].blocks) {
        for (const ValueId id : program_[block].insts) visit_inst(block, id);
        for (const ValueId arg : program_[block].exit.args) mention(arg);
      }
    }
    ++now_;
  }

  void mention(ValueId value) {
    const Inst& inst = program_[value];
    if (inst.op == Op::CaseLambda) {
      for (const ValueId clause : inst.args) mention(clause);
    } else if (inst.op == Op::Lambda && !reached_[inst.function]) {
      reached_[inst.function] = true;
      pending_.push_back(inst.function);
    }
  }

  void mention_definitions(const Selector& selector) {
    for (const Selector::Definition& known : selector.definitions) mention(known.procedure);
  }

  // Returns whether the instruction is a `Definition`.
  bool define(ValueId id) {
    const Inst& inst = program_[id];
    if (!inst.is_prim(PrimId::bind_method) || !is_constant(inst.args[1])) return false;
    const auto type = program_.constant_value(inst.args[0]);
    const ValueId procedure = inst.args[2];
    if (!type || !program_[procedure].floats || !program_[procedure].makes_procedure()) {
      return false;
    }
    Selector& selector = survey_.selectors[inst.args[1]];
    selector.definitions.push_back({id, *type, procedure, now_});
    if (survey_.looks_up_any || !selector.lookups.empty()) mention(procedure);
    return true;
  }

  void visit_inst(BlockId block, ValueId id) {
    const Inst& inst = program_[id];
    if (inst.is_check()) return;
    mention(id);
    for (const ValueId arg : inst.args) mention(arg);
    if (inst.is_prim(PrimId::method)) {
      Selector& selector = survey_.selectors[inst.args[1]];
      if (selector.lookups.empty()) mention_definitions(selector);
      selector.lookups.push_back({id, block, now_});
    } else if (inst.is_prim(PrimId::expose_methods)) {
      if (std::exchange(survey_.looks_up_any, true)) return;
      for (const auto& [name, selector] : survey_.selectors) mention_definitions(selector);
    } else if (inst.is_prim(PrimId::bind_method) && is_constant(inst.args[1])) {
      Selector& selector = survey_.selectors[inst.args[1]];
      (is_constant(inst.args[0]) ? selector.is_bound_otherwise : selector.is_bound_to_others) =
          true;
    } else if (inst.is_prim(PrimId::bind_method)) {
      survey_.binds_any = true;
    }
  }

  const Program& program_;
  MethodSurvey survey_;
  Table<FunctionId, bool> reached_;
  std::vector<FunctionId> pending_;
  Moment now_ = 0;
};

}  // namespace

MethodSurvey survey_methods(const Program& program) { return Surveyor(program).run(); }

}  // namespace jird::ir
