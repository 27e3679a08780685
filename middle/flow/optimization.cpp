// The pass `types`. Once the types of a whole program are known, a last walk removes checks, folds
// tests, picks specialized primitives and makes calls known.
#include <algorithm>
#include <utility>

#include "middle/analysis.h"
#include "middle/flow/inference.h"
#include "middle/flow/verdict.h"
#include "middle/passes/devirtualize.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

// A call that may go to so many procedures tests for each, so that they can be inlined.
constexpr size_t kMaxCases = 3;

// Which run of the pass it is. No function is copied after the last.
enum class Run : uint8_t { First, Later, Last };

class Optimization final : ProgramInference {
 public:
  Optimization(Program& program, Run run) : ProgramInference(program), run_(run) {}

  void run() {
    infer();
    is_final_ = true;
    for (const FunctionId function : program_.live) {
      program_[function].result = functions_[function].result.type.atoms;
      if (functions_[function].is_reached) {
        walk(function);
      } else {
        Block& entry = program_[program_[function].entry];
        entry = {.params = entry.params};
      }
    }
    for (const auto& [block, callees] : divided_) call_by_cases(program_, block, callees);
    program_.refresh();
  }

 private:
  // Instructions.

  void tell_verdict(ValueId id, bool is_decided) const {
    if (!program_.on_verdict) return;
    const ValueId subject = program_[id].args[0];
    Type known = facts_.type_of(subject);
    known.makers = nullptr;  // they end with this pass
    program_.on_verdict({id, is_decided, known, facts_.cause_of(subject)});
  }

  // Returns whether the check may pass.
  bool visit_check(ValueId id) {
    if (!is_final_) return apply_check(id);
    const Inst check = program_[id];
    const bool may_pass = !meet(facts_.type_of(check.args[0]), facts_.demanded_by(check)).empty();
    const bool is_proved = facts_.always_passes(check);
    tell_verdict(id, is_proved);
    if (is_proved) program_.replace(id, program_.constant(JIRD_VOID));
    facts_.assume_passed(id);
    return may_pass;
  }

  // Records the type, and uses a constant wherever the value can be nothing else.
  void settle(ValueId id, const Type& type) {
    program_[id].type = type.atoms;
    if (has_effect(program_[id])) return;
    ValueId constant = type.only;
    if (type.atoms == types::Fixnum && type.range.low == type.range.high) {
      constant = program_.constant(jird_fixnum(type.range.low));
    }
    for (const Value value : {JIRD_FALSE, JIRD_TRUE, JIRD_NULL, JIRD_VOID}) {
      if (type.atoms == atom_of(value)) constant = program_.constant(value);
    }
    if (constant) program_.replace(id, constant);
  }

  // Puts a conversion in `before` for a fixnum that meets a flonum.
  void convert_operand(ValueId id, std::vector<Type>& args, std::vector<ValueId>& before) {
    for (size_t i = 0; i < 2 && args.size() == 2; ++i) {
      if (args[1 - i].atoms != types::Flonum || !converts_exactly(program_[id].prim, args[i]))
        continue;
      const ValueId operand = program_[id].args[i];
      ValueId converted;
      if (const auto constant = program_.constant_value(operand)) {
        converted = program_.constant(
            jird_flonum(program_.datums.vm(), static_cast<double>(jird_fixnum_value(*constant))));
      } else {
        converted = program_.insts.add(
            {.op = Op::Prim, .args = {operand}, .prim = PrimId::fx_inexact, .type = types::Flonum});
        before.push_back(converted);
      }
      program_[id].args[i] = converted;
      args[i] = Type::of(types::Flonum);
    }
  }

  void rewrite(ValueId id, std::vector<Type>& args, std::vector<ValueId>& before) {
    Type type = values_[id].type;
    if (program_[id].op == Op::Test || program_[id].is_prim(PrimId::record_p)) {
      tell_verdict(id, type.atoms != types::Boolean);
    }
    if (program_[id].op == Op::Prim && !prim_info(program_[id].prim).has(prim_flags::Constructs)) {
      const PrimId prim = program_[id].prim;
      const auto relation = relation_of(prim);
      if (relation && args[0].within(types::Integer)) {
        type = truth(!constrain(args[0], *relation, args[1]).empty(),
                     !constrain(args[0], relation->negated(), args[1]).empty());
        facts_.assume({id, type});
      }
      if (may_overflow(generic_of(prim))) {
        tell_verdict(id, type.within(types::Fixnum) || !type.overlaps(types::Integer));
      }
      convert_operand(id, args, before);
      program_[id].prim = specialize(prim, args);
    }
    settle(id, type);
  }

  static bool may_overflow(PrimId prim) {
    return prim == PrimId::add || prim == PrimId::subtract || prim == PrimId::multiply ||
           prim == PrimId::negate;
  }

  bool visit_body(BlockId block, bool /*is_possible*/) override {
    block_ = block;
    for (const ValueId param : program_[block].params) {
      if (is_final_) settle(param, values_[param].type);
    }
    std::vector<ValueId> kept;
    std::vector<Type> args;
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < program_[block].insts.size(); ++i) {
      const ValueId id = program_[block].insts[i];
      args.clear();
      for (const ValueId arg : program_[id].args) args.push_back(facts_.type_of(arg));
      if (program_[id].is_check()) {
        goes_on = visit_check(id);
      } else {
        grow(values_[id], type_of_inst(id, args), false);
        if (is_final_) rewrite(id, args, kept);
        goes_on =
            program_[id].op != Op::Prim || prim_info(program_[id].prim).result != types::Never;
      }
      if (!is_final_) continue;
      Inst& inst = program_[id];
      // The last argument of a store is the value, which decides whether it needs the barrier.
      if (!args.empty()) inst.arg_types = {args.front().atoms, args.back().atoms};
      kept.push_back(id);
    }
    if (!is_final_) return goes_on;
    program_[block].insts = std::move(kept);
    if (!goes_on) program_[block].exit = {};
    return goes_on;
  }

  // Exits.

  // A call that cannot return needs no frame. But without frames, a recursion that lacks its base
  // case would spin for ever, and not run out of memory.
  bool may_recur_forever(FunctionId function) const {
    return std::ranges::any_of(program_[function].blocks, [&](BlockId block) {
      const FunctionId callee = known_callee(program_, program_[block].exit);
      return callee ? functions_[callee].result.type.empty()
                    : program_[block].exit.is_call() && !raises(program_[block].exit);
    });
  }

  void name_callees(Exit& call) {
    const Type procedure = facts_.type_of(call.args[0]);
    std::vector<ValueId> callees = callees_in(procedure);
    const bool are_all = !Heap::has_strangers(procedure, types::Procedure);
    if (are_all && callees.size() <= (run_ == Run::First ? kMaxCases : 1) &&
        std::ranges::any_of(callees, [&](ValueId id) { return program_[id].floats; })) {
      divided_.emplace_back(block_, std::move(callees));
    } else if (run_ == Run::Last) {
      for (const ValueId callee : callees) {
        const Inst& inst = program_[callee];
        if (inst.op == Op::Lambda && !program_[inst.function].has_rest &&
            clause_for(program_, inst, call.args.size() - 1))
          call.candidates.push_back(inst.function);
      }
      call.has_all_candidates = are_all && call.candidates.size() == callees.size();
    }
  }

  void visit_call(Exit& exit) override {
    facts_.forget_variables();
    const Type result = result_of_call(exit);
    const FunctionId callee = known_callee(program_, exit);
    if (is_final_ && callee && result.empty() && !may_recur_forever(callee)) exit.target = {};
    if (is_final_ && exit.kind == ExitKind::Call) name_callees(exit);
    pass_result(exit, result);
  }

  void visit_decided_branch(Exit& exit, BlockId taken) override {
    if (is_final_) exit = taken ? Exit{.kind = ExitKind::Jump, .target = taken} : Exit();
  }

  Run run_;
  BlockId block_;
  std::vector<std::pair<BlockId, std::vector<ValueId>>> divided_;  // calls, with their callees
};

}  // namespace

void flow_types(Program& program) { Optimization(program, Run::First).run(); }
void flow_types_again(Program& program) { Optimization(program, Run::Later).run(); }
void flow_types_finally(Program& program) { Optimization(program, Run::Last).run(); }

}  // namespace jird::ir
