// The part of `FlowAnalysis` that knows tests, variables and closures.
#include "middle/flow/analysis.h"

namespace jird::ir {

Type FlowAnalysis::truth(bool may_hold, bool may_fail) {
  return Type::of((may_hold ? types::True : 0) | (may_fail ? types::False : 0));
}

Type FlowAnalysis::make_closure(ValueId id) {
  const FunctionId function = program_[id].function;
  FunctionState& state = functions_[function];
  for (size_t i = 0; i < state.captured.size(); ++i) {
    grow(state.captured[i], facts_.lasting_type_of(free_values_[function][i]), false);
  }
  if (state.is_open) reach_function(function);
  return Type::of(types::Procedure);
}

Type FlowAnalysis::load(ValueId id, Slot& variable) {
  const ValueId held = facts_.load(id);
  return held ? facts_.type_of(held) : read_input(variable);
}

Type FlowAnalysis::store(ValueId id, Slot& variable, ValueId value) {
  grow(variable, facts_.lasting_type_of(value), true);
  facts_.store(program_[id], value);
  return Type::of(types::Void);
}

std::optional<Type> FlowAnalysis::transfer_prim(ValueId id) {
  const Inst& inst = program_[id];
  switch (inst.prim) {
    case PrimId::cell:
      grow(cells_[id], facts_.lasting_type_of(inst.args[0]), true);
      facts_.make_cell(id, inst.args[0]);
      return Type::of(types::Other);
    case PrimId::cell_set:
      return store(id, cells_[inst.args[0]], inst.args[1]);
    case PrimId::cell_ref:
      return load(id, cells_[inst.args[0]]);
    case PrimId::record_p: {
      const Type given = facts_.type_of(inst.args[0]);
      const Type instances = instances_of(inst.args[1]);
      return truth(!meet(given, instances).empty(),
                   !instances.names_class() || !is_subtype(given, instances));
    }
    case PrimId::eq_p:
      return truth(facts_.type_of(inst.args[0]).overlaps(facts_.type_of(inst.args[1]).atoms), true);
    default:
      return std::nullopt;
  }
}

std::optional<Type> FlowAnalysis::transfer(ValueId id) {
  const Inst& inst = program_[id];
  switch (inst.op) {
    case Op::Prim:
      return transfer_prim(id);
    case Op::Test: {
      const Type given = facts_.type_of(inst.args[0]);
      return truth(given.overlaps(inst.tested), !given.within(inst.tested));
    }
    case Op::GlobalRef:
      return load(id, globals_[inst.global]);
    case Op::GlobalSet:
      return store(id, globals_[inst.global], inst.args[0]);
    case Op::Lambda:
      return make_closure(id);
    case Op::CaseLambda:
      return Type::of(types::Procedure);
    default:
      return std::nullopt;
  }
}

}  // namespace jird::ir
