// A function may run from the moment at which the top level first mentions something that leads to
// it. Binding a method does not count as that, until the method's name may be looked up.
#include "middle/passes/method_survey.h"

#include <algorithm>
#include <utility>

#include "middle/graph.h"
#include "middle/hierarchy.h"
#include "middle/passes/views.h"
#include "runtime/classes/type_parts.h"
#include "runtime/ranges.h"

namespace jird::ir {
namespace {

class Surveyor {
 public:
  explicit Surveyor(Program& program) : program_(program), reached_(program.functions.size()) {}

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
    selector.latest[*type] = selector.definitions.size();
    selector.definitions.push_back({id, *type, procedure, now_});
    if (survey_.looks_up_any || selector.is_sought) mention(procedure);
    return true;
  }

  Selector& seek(ValueId name) {
    Selector& selector = survey_.selectors[name];
    if (!std::exchange(selector.is_sought, true)) mention_definitions(selector);
    return selector;
  }

  void visit_cast(ValueId view_type, Value names) {
    const auto [entry, is_new] = survey_.interfaces.try_emplace(view_type, Interface{{}, now_});
    if (!is_new) return;
    for (const Value choices : items_of(names)) {
      std::vector<ValueId>& method = entry->second.methods.emplace_back();
      for (const Value name : items_of(choices)) seek(method.emplace_back(program_.constant(name)));
    }
  }

  void visit_inst(BlockId block, ValueId id) {
    const Inst& inst = program_[id];
    if (inst.is_check()) return;
    mention(id);
    for (const ValueId arg : inst.args) mention(arg);
    if (inst.is_prim(PrimId::method)) {
      seek(inst.args[1]).lookups.push_back({id, block, now_});
    } else if (is_cast(inst)) {
      visit_cast(inst.args[1], program_.datums[program_[inst.args[2]].datum]);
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

  Program& program_;
  MethodSurvey survey_;
  Table<FunctionId, bool> reached_;
  std::vector<FunctionId> pending_;
  Moment now_ = 0;
};

}  // namespace

const Selector::Definition* Selector::find(Value type, Value after) const {
  bool has_started = after == JIRD_FALSE;
  for (const Value owner : reversed(line_of(type))) {
    const auto found = latest.find(owner);
    if (has_started && found != latest.end()) return &definitions[found->second];
    has_started |= owner == after;
  }
  return nullptr;
}

MethodSurvey survey_methods(Program& program) { return Surveyor(program).run(); }

}  // namespace jird::ir
