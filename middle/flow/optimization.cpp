// The pass `types`: the flow analysis of a whole program, which removes checks, folds tests and
// picks specialized primitives. Types flow through parameters, results, variables and record
// fields, but not through pairs or vectors.
#include <algorithm>
#include <map>
#include <utility>

#include "middle/analysis.h"
#include "middle/flow/analysis.h"
#include "middle/flow/constant_classes.h"
#include "middle/flow/verdict.h"
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

class Optimization final : FlowAnalysis {
 public:
  explicit Optimization(Program& program) : FlowAnalysis(program, false) {}

  void run() {
    start();
    solve();
    is_final_ = true;
    for (const FunctionId function : program_.live) {
      program_[function].result = functions_[function].result.type.atoms;
      if (functions_[function].is_reached) walk(function);
    }
    program_.refresh();
  }

 private:
  void start() {
    const Table<FunctionId, bool> escaping = find_escaping(program_);
    for (const FunctionId function : program_.live) {
      if (!escaping[function]) continue;
      functions_[function].is_open = true;
      const std::vector<ValueId>& params = program_.params(function);
      for (const ValueId param : params) {
        const bool is_rest = program_[function].has_rest && param == params.back();
        values_[param].type = Type::of(is_rest ? types::List : types::Any);
      }
      if (!owners_[program_[function].value]) reach_function(function);
    }
    for_each_block(program_, [&](FunctionId, const Block& block) {
      for (const ValueId id : block.insts) {
        if (program_[id].op != Op::CheckDefined) continue;
        const Inst& checked = program_[program_[id].args[0]];
        if (checked.op == Op::GlobalRef) globals_[checked.global].type = Type::of(types::Undefined);
      }
    });
    for (uint32_t i = 0; i < program_.globals.size(); ++i) {
      if (program_.globals[{i}].is_stored_outside) globals_[{i}].type = Type::of(types::Any);
    }
  }

  size_t priority(FunctionId /*function*/) override { return next_turn_++; }

  Type defined_type(ValueId value) override {
    return owners_[value] == current_ ? values_[value].type : read(values_[value]);
  }
  Type instances_of(ValueId record_type) override { return classes_.instances_of(record_type); }

  // Fields. A write that names no slot may reach any of its family's, and one to a record of an
  // unknown type any at all.

  void write_field(ValueId record_type, size_t position, const Type& value) {
    if (const auto type = program_.constant_value(record_type)) {
      grow(fields_[families_.slot(*type, position)], value, true);
    }
  }
  void write_any_field(const Type& record, const Type& value) {
    if (!record.overlaps(types::Record)) return;
    const std::optional<Value> type = classes_.common_type(record);
    grow(type ? fields_[families_.family(*type)] : all_fields_, value, true);
  }
  Type read_field(ValueId record_type, size_t position) {
    const auto type = program_.constant_value(record_type);
    // The runtime itself writes to exceptions.
    if (!type || program_.is_open || has_flag(*type, TypeFlag::StackTrace) ||
        !(program_.has_all_subclasses || has_flag(*type, TypeFlag::Final))) {
      return Type::of(types::Any);
    }
    // Reflection cannot reach a view, but the runtime's cast makes one of any interface.
    Slot& unnamed = has_flag(*type, TypeFlag::Opaque) ? opaque_fields_ : all_fields_;
    return join(read_input(fields_[families_.slot(*type, position)]),
                join(read_input(fields_[families_.family(*type)]), read_input(unnamed)));
  }
  [[nodiscard]] size_t accessed_position(const Inst& inst) const {
    return jird_fixnum_value(program_.constant_value(inst.args[2]).value_or(0));
  }

  // Instructions.

  void tell_verdict(ValueId id, bool is_decided) const {
    if (!program_.on_verdict) return;
    const ValueId subject = program_[id].args[0];
    program_.on_verdict({id, is_decided, facts_.type_of(subject), facts_.cause_of(subject)});
  }

  // Returns whether the check may pass.
  bool visit_check(ValueId id) {
    const Inst check = program_[id];
    const Type type = facts_.type_of(check.args[0]);
    const Type demanded = facts_.demanded_by(check);
    if (is_final_) {
      const bool is_proved = facts_.always_passes(check);
      tell_verdict(id, is_proved);
      if (is_proved) program_.replace(id, program_.constant(JIRD_VOID));
    }
    facts_.assume_passed(id);
    if (is_final_) return !meet(type, demanded).empty();
    // Ranges take several walks to settle, and the code after a loop should not wait for them.
    return type.empty() ||
           type.overlaps(check.op == Op::CheckIndex ? types::Fixnum : demanded.atoms);
  }

  Type type_of_inst(ValueId id, std::span<const Type> args) {
    if (const std::optional<Type> type = transfer(id)) return *type;
    const Inst& inst = program_[id];
    switch (inst.prim) {
      case PrimId::record: {
        if (!program_.constant_value(inst.args[0]))
          grow(opaque_fields_, Type::of(types::Any), true);
        for (size_t i = 1; i < args.size(); ++i) write_field(inst.args[0], i - 1, args[i]);
        return classes_.direct_instances_of(inst.args[0]);
      }
      case PrimId::record_set:
      case PrimId::mixin_set:
        write_field(inst.args[1], accessed_position(inst), args[3]);
        break;
      case PrimId::record_ref:
      case PrimId::mixin_ref:
        return read_field(inst.args[1], accessed_position(inst));
      case PrimId::new_instance:
        write_any_field(Type::of(types::Record), Type::of(types::False));
        break;
      case PrimId::instance_set:
        write_any_field(args[0], args[2]);
        break;
      default:
        // The evaluator runs macros.
        if (prim_info(inst.prim).has(prim_flags::Hosted)) facts_.forget_variables();
    }
    return result_type(inst.prim, args);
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
      return callee && functions_[callee].result.type.empty();
    });
  }

  void visit_call(Exit& exit) override {
    facts_.forget_variables();
    const FunctionId callee = known_callee(program_, exit);
    if (!callee) {
      pass_result(exit, Type::of(raises(exit) ? types::Never : types::Any));
      return;
    }
    const std::vector<ValueId>& params = program_.params(callee);
    for (size_t i = 0; i < params.size(); ++i) {
      if (grow(values_[params[i]], facts_.type_of(exit.args[i + 1]), true)) enqueue(callee);
    }
    reach_function(callee);
    const Type result = read_input(functions_[callee].result);
    if (is_final_ && result.empty() && !may_recur_forever(callee)) exit.target = {};
    pass_result(exit, result);
  }

  void visit_return(ValueId value) override {
    grow(functions_[current_].result, facts_.type_of(value), true);
  }

  void visit_decided_branch(Exit& exit, BlockId taken) override {
    if (is_final_) exit = taken ? Exit{.kind = ExitKind::Jump, .target = taken} : Exit();
  }

  const ConstantClasses classes_{program_};
  const Families families_{program_};
  std::map<uint32_t, Slot> fields_;  // by the numbers of `families_`
  Slot all_fields_;
  Slot opaque_fields_;
  size_t next_turn_ = 0;
};

}  // namespace

void flow_types(Program& program) { Optimization(program).run(); }

}  // namespace jird::ir
