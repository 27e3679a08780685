#include "middle/flow/inference.h"

#include <utility>

#include "middle/analysis.h"
#include "middle/flow/containers.h"
#include "middle/prim_effects.h"

namespace jird::ir {
namespace {

std::span<const Maker> procedures_in(const Type& type) {
  const MakerSet* set = meet(type, Type::of(types::Procedure)).makers;
  return set != nullptr ? std::span(set->members) : std::span<const Maker>();
}

}  // namespace

void ProgramInference::infer() {
  for_each_block(program_, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      if (program_[id].op != Op::CheckDefined) continue;
      const Inst& checked = program_[program_[id].args[0]];
      if (checked.op == Op::GlobalRef) globals_[checked.global].type = Type::of(types::Undefined);
    }
  });
  for (uint32_t i = 0; i < program_.globals.size(); ++i) {
    if (program_.globals[{i}].is_stored_outside) globals_[{i}].type = Type::of(types::Any);
    globals_[{i}].leaks = program_.globals[{i}].shared != nullptr;
  }
  if (program_.is_open) {
    reveal_all();
    heap_.expect_any_store();
  }
  heap_.open(program_.main);
  do {
    solve();
  } while (heap_.spread_escapes());
}

Type ProgramInference::defined_type(ValueId value) {
  return owners_[value] == current_ ? values_[value].type : read(values_[value]);
}

void ProgramInference::visit_return(ValueId value) {
  grow(functions_[current_].result, facts_.type_of(value), true);
}

// Fields. A write that names no slot may reach any of its family's, and one to a record of an
// unknown type any at all.

Slot& ProgramInference::field(uint32_t number) {
  Slot& slot = fields_[number];
  if (is_revealed_) let_leak(slot);
  return slot;
}

void ProgramInference::write_field(ValueId record_type, size_t position, const Type& value) {
  if (const auto type = program_.constant_value(record_type)) {
    grow(field(families_.slot(*type, position)), value, true);
  } else {
    heap_.escape(value);
  }
}

void ProgramInference::write_any_field(const Type& record, const Type& value) {
  if (!record.overlaps(types::Record)) return;
  const std::optional<Value> type = classes_.common_type(record);
  grow(type ? field(families_.family(*type)) : all_fields_, value, true);
}

Type ProgramInference::read_field(ValueId record_type, size_t position) {
  const auto type = program_.constant_value(record_type);
  // The runtime itself writes to exceptions.
  if (!type || program_.is_open || has_flag(*type, TypeFlag::StackTrace) ||
      !(program_.has_all_subclasses || has_flag(*type, TypeFlag::Final))) {
    reveal_all();
    return Type::of(types::Any);
  }
  // Reflection cannot reach a view, but the runtime's cast makes one of any interface.
  Slot& unnamed = has_flag(*type, TypeFlag::Opaque) ? opaque_fields_ : all_fields_;
  return join(read_input(field(families_.slot(*type, position))),
              join(read_input(field(families_.family(*type))), read_input(unnamed)));
}

std::optional<Type> ProgramInference::apply_record_prim(const Inst& inst,
                                                        std::span<const Type> args) {
  const auto position = [&] {
    return jird_fixnum_value(program_.constant_value(inst.args[2]).value_or(0));
  };
  switch (inst.prim) {
    case PrimId::record:
      if (!program_.constant_value(inst.args[0])) grow(opaque_fields_, Type::of(types::Any), true);
      for (size_t i = 1; i < args.size(); ++i) write_field(inst.args[0], i - 1, args[i]);
      return classes_.direct_instances_of(inst.args[0]);
    case PrimId::record_set:
    case PrimId::mixin_set:
      write_field(inst.args[1], position(), args[3]);
      return Type::of(types::Void);
    case PrimId::record_ref:
    case PrimId::mixin_ref:
      return read_field(inst.args[1], position());
    case PrimId::new_instance:
      write_any_field(Type::of(types::Record), Type::of(types::False));
      return Type::of(types::Record);
    case PrimId::instance_set:
      write_any_field(args[0], args[2]);
      return Type::of(types::Void);
    default:
      return std::nullopt;
  }
}

// The runtime.

void ProgramInference::reveal_all() {
  if (std::exchange(is_revealed_, true)) return;
  heap_.reveal_culprits();
  for (auto& [number, slot] : fields_) let_leak(slot);
  let_leak(all_fields_);
}

void ProgramInference::hand_to_runtime(PrimId prim, std::span<const Type> args) {
  const Handling handling = handling_of(prim);
  // Only another primitive can take an error apart, and a handler that gets one must use that.
  const bool only_raises = prim == PrimId::raise || prim == PrimId::make_error;
  for (const Type& arg : args) {
    if (handling == Handling::Looks || !arg.overlaps(kHolders)) continue;
    if (prim != PrimId::make_error) heap_.escape(arg);
    if (!only_raises) reveal_all();
    if (handling == Handling::Changes) heap_.expect_any_store();
  }
}

// Instructions.

bool ProgramInference::apply_check(ValueId id) {
  const Inst& check = program_[id];
  const Type type = facts_.type_of(check.args[0]);
  const TypeBits demanded =
      check.op == Op::CheckIndex ? types::Fixnum : facts_.demanded_by(check).atoms;
  if (type.makers != nullptr) heap_.blame(meet(type, Type::of(types::Any & ~demanded)));
  facts_.assume_passed(id);
  // Ranges take several walks to settle, and the code after a loop should not wait for them.
  return type.empty() || type.overlaps(demanded);
}

Type ProgramInference::type_of_inst(ValueId id, std::span<const Type> args) {
  const Inst& inst = program_[id];
  if (const std::optional<Type> type = transfer(id)) {
    return inst.makes_procedure() ? heap_.made_by(id, types::Procedure, 0) : *type;
  }
  if (const std::optional<Type> type = apply_record_prim(inst, args)) return *type;

  const PrimId prim = generic_of(inst.prim);
  // The evaluator runs macros.
  if (prim_info(prim).has(prim_flags::Hosted)) facts_.forget_variables();
  if (prim_info(prim).has(prim_flags::Fails) || prim == PrimId::make_error) {
    for (const Type& arg : args) heap_.blame(arg);
  }
  const Type declared = result_type(inst.prim, args);
  if (const auto type = apply_container_prim(heap_, id, prim, args)) return meet(*type, declared);
  hand_to_runtime(prim, args);
  return declared;
}

// Calls.

void ProgramInference::pass_argument(FunctionId callee, size_t position, const Type& type) {
  if (grow(values_[program_.params(callee)[position]], type, true)) enqueue(callee);
}

Type ProgramInference::enter(FunctionId callee) {
  reach_function(callee);
  return read_input(functions_[callee].result);
}

std::vector<ValueId> ProgramInference::callees_in(const Type& type) const {
  std::vector<ValueId> callees;
  for (const Maker maker : procedures_in(type)) callees.push_back(heap_.procedure_of(maker));
  return callees;
}

Type ProgramInference::call_unknown(const Type& callee, std::span<const Type> args) {
  Type result;
  if (Heap::has_strangers(callee, types::Procedure)) {
    for (const Type& arg : args) heap_.escape(arg);
    result = Type::of(types::Any);
  }
  for (const Maker maker : procedures_in(callee)) {
    const ValueId clause = clause_for(program_, program_[heap_.procedure_of(maker)], args.size());
    if (!clause) continue;
    const FunctionId function = program_[clause].function;
    const size_t required = required_count(program_, function);
    for (size_t i = 0; i < required; ++i) pass_argument(function, i, args[i]);
    if (program_[function].has_rest) {
      Type extra;
      for (const Type& arg : args.subspan(required)) extra = join(extra, arg);
      pass_argument(function, required, new_list(heap_, program_.params(function).back(), extra));
    }
    result = join(result, enter(function));
  }
  return result;
}

Type ProgramInference::call_with_any_count(const Type& callee, const Type& each) {
  Type result;
  if (Heap::has_strangers(callee, types::Procedure)) {
    heap_.escape(each);
    result = Type::of(types::Any);
  }
  for (const Maker maker : procedures_in(callee)) {
    for (const FunctionId function : clauses_of(program_, heap_.procedure_of(maker))) {
      const size_t required = required_count(program_, function);
      if (required > 0 && each.empty()) continue;
      for (size_t i = 0; i < required; ++i) pass_argument(function, i, each);
      if (program_[function].has_rest) {
        pass_argument(function, required, new_list(heap_, program_.params(function).back(), each));
      }
      result = join(result, enter(function));
    }
  }
  return result;
}

Type ProgramInference::call_control(PrimId prim, std::span<const Type> args) {
  switch (prim) {
    case PrimId::call_cc: {
      const Type continuation = Type::of(types::Procedure);
      return join(call_unknown(args[0], {&continuation, 1}), Type::of(types::Any));
    }
    case PrimId::apply:
      heap_.blame(args[1]);
      return call_with_any_count(args[0], elements_of(heap_, args[1]));
    case PrimId::apply_values:
      heap_.blame(args[1]);
      return call_with_any_count(args[0],
                                 join(without(args[1], Type::of(types::Values)),
                                      heap_.load(args[1], types::Values, Heap::kEveryField)));
    default:
      hand_to_runtime(prim, args);
      return Type::of(prim_info(prim).result == types::Never ? types::Never : types::Any);
  }
}

Type ProgramInference::result_of_call(const Exit& exit) {
  std::vector<Type> args;
  args.reserve(exit.args.size());
  for (const ValueId arg : exit.args) args.push_back(facts_.type_of(arg));
  if (exit.kind == ExitKind::CallControl) return call_control(exit.control, args);
  const FunctionId callee = known_callee(program_, exit);
  if (!callee) return call_unknown(args[0], std::span(args).subspan(1));
  for (size_t i = 1; i < args.size(); ++i) pass_argument(callee, i - 1, args[i]);
  return enter(callee);
}

}  // namespace jird::ir
