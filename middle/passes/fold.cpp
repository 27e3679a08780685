#include "middle/passes/fold.h"

#include "middle/flow/verdict.h"
#include "middle/hierarchy.h"
#include "middle/type.h"

namespace jird::ir {
namespace {

using namespace types;

Type type_at_definition(const Program& program, ValueId value) {
  return program[value].floats ? Type::of_floating(program, value) : Type::of(program[value].type);
}

ValueId evaluate(Program& program, ValueId id) {
  const Prim& prim = prim_info(program[id].prim);
  if (!prim.has(prim_flags::Folds) || prim.has(prim_flags::Reads)) return {};
  std::vector<Value> values;
  for (const ValueId arg : program[id].args) {
    const auto value = program.constant_value(arg);
    const TypeBits param = prim.params[values.size()];
    if (!value || param == Index || !is_subtype(type_at_definition(program, arg), Type::of(param)))
      return {};
    // Folding these again and again could square their size each time.
    if ((atom_of(*value) & (Bignum | Ratnum | Cpxnum)) != 0) return {};
    values.push_back(*value);
  }
  const Value result = fold_prim(program.datums.vm(), prim.id, values);
  const bool has_identity = (atom_of(result) & (Pair | Vector | String | Bytevector | Other)) != 0;
  return has_identity ? ValueId() : program.constant(result);
}

// A comparison with the one member of a type is a test for that type.
void compare_by_type(Program& program, Inst& inst) {
  for (size_t i = 0; i < 2; ++i) {
    const TypeBits type = program[inst.args[i]].type;
    if (program[inst.args[i]].op == Op::Constant &&
        (type & (Null | Boolean | Void | Eof | Undefined)) != 0) {
      inst = {.op = Op::Test, .args = {inst.args[1 - i]}, .origin = inst.origin, .tested = type};
      return;
    }
  }
}

ValueId fold_prim_inst(Program& program, ValueId id) {
  if (const ValueId value = evaluate(program, id)) return value;
  Inst& inst = program[id];
  if (inst.prim == PrimId::eq_p) {
    compare_by_type(program, inst);
  } else if (inst.prim == PrimId::instance_size && program[inst.args[0]].is_prim(PrimId::record)) {
    const auto type = program.constant_value(program[inst.args[0]].args[0]);
    if (!type || !is_class(*type) || has_flag(*type, TypeFlag::Opaque)) return {};
    return program.constant(jird_fixnum(std::ssize(program[inst.args[0]].args) - 1));
  } else if (inst.prim == PrimId::values_count && program[inst.args[0]].is_prim(PrimId::values)) {
    return program.constant(jird_fixnum(std::ssize(program[inst.args[0]].args)));
  } else if (inst.prim == PrimId::expect_values || inst.prim == PrimId::values_ref) {
    const Inst& results = program[inst.args[0]];
    const auto number =
        static_cast<size_t>(jird_fixnum_value(program.constant_value(inst.args[1]).value_or(0)));
    const bool is_single = (results.type & Values) == 0;
    if (is_single && inst.prim == PrimId::expect_values && number == 1)
      return program.constant(JIRD_VOID);
    if (!results.is_prim(PrimId::values)) return {};
    if (inst.prim == PrimId::values_ref)
      return number < results.args.size() ? results.args[number] : ValueId();
    if (number == results.args.size()) return program.constant(JIRD_VOID);
  }
  return {};
}

}  // namespace

ValueId fold(Program& program, ValueId id) {
  const Inst& inst = program[id];
  if (inst.op == Op::Prim) return fold_prim_inst(program, id);
  if (inst.op != Op::Test && inst.op != Op::CheckType) return {};
  const Type type = type_at_definition(program, inst.args[0]);
  const bool holds = is_subtype(type, Type::of(inst.tested));
  if (!holds && (inst.op != Op::Test || type.overlaps(inst.tested))) return {};
  if (program.on_verdict) program.on_verdict({id, true, type, {}});
  return program.constant(jird_boolean(holds));
}

}  // namespace jird::ir
