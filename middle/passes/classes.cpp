// Uses the knowledge that a program makes no subclass at run time.
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

bool makes_subclasses(const Program& program) {
  bool does = false;
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      const Inst& inst = program[id];
      does |= inst.is_prim(PrimId::class_type) && program.constant_value(inst.args[1]) != JIRD_NULL;
    }
  });
  return does;
}

void fix_slot_positions(Program& program) {
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      Inst& inst = program[id];
      if (!inst.is_prim(PrimId::mixin_ref) && !inst.is_prim(PrimId::mixin_set)) continue;
      const auto type = program.constant_value(inst.args[1]);
      if (!type || !is_always_base(program, *type)) continue;
      inst.prim = inst.prim == PrimId::mixin_ref ? PrimId::record_ref : PrimId::record_set;
    }
  });
}

}  // namespace

void close_classes(Program& program) {
  program.has_all_subclasses = !program.is_open && !makes_subclasses(program);
  if (program.has_all_subclasses) fix_slot_positions(program);
}

}  // namespace jird::ir
