// Turns each `%method` and `%cast` that is left into a look in the receiver's cache, and a call for
// when that has nothing.
#include "middle/passes/class_cases.h"
#include "middle/passes/passes.h"
#include "middle/passes/views.h"

namespace jird::ir {
namespace {

void lower_lookup(Program& program, BlockId block, size_t position) {
  const Inst lookup = program[program[block].insts[position]];
  const BlockId rest = cut_out(program, block, position);

  const std::vector<ValueId> key(lookup.args.begin(), lookup.args.end() - 1);

  Emitter code(program, block);
  code.origin = lookup.origin;
  const ValueId cached = code.prim(PrimId::cached_method, key);
  const BlockId miss = code.branch(cached, true);
  code.jump(rest, {cached});
  code.block = miss;
  const ValueId found =
      code.call({.kind = ExitKind::Call, .args = {lookup.args.back(), key[0], key[1], key[2]}});
  code.jump(rest, {found});
}

}  // namespace

void lower_method_lookups(Program& program) {
  bool has_changed = false;
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      for (size_t i = program[block].insts.size(); i-- > 0;) {
        const Inst& inst = program[program[block].insts[i]];
        const auto lower = inst.is_prim(PrimId::method) ? lower_lookup
                           : is_cast(inst)              ? lower_cast
                           : is_view_method(inst)       ? lower_view_method
                                                        : nullptr;
        if (lower == nullptr) continue;
        lower(program, block, i);
        has_changed = true;
      }
    }
  }
  if (has_changed) program.refresh();
}

}  // namespace jird::ir
