// Turns each `%method` into a look in the receiver's cache, and a call for when that has nothing.
#include "middle/emitter.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

void lower_lookup(Program& program, BlockId block, size_t position) {
  const ValueId id = program[block].insts[position];
  const Inst lookup = program[id];
  const BlockId rest = split_block(program, block, position + 1);
  program[block].insts.pop_back();
  program.replace(id, program.add_param(rest));

  const std::vector<ValueId> key(lookup.args.begin(), lookup.args.end() - 1);
  const BlockId hit = program.add_block();
  const BlockId miss = program.add_block();
  Emitter code(program, block);
  code.origin = lookup.origin;
  const ValueId cached = code.prim(PrimId::cached_method, key);
  code.finish({.kind = ExitKind::Branch,
               .args = {cached},
               .target = hit,
               .otherwise = miss,
               .is_likely = true});
  code.block = hit;
  code.finish({.kind = ExitKind::Jump, .args = {cached}, .target = rest});
  code.block = miss;
  const ValueId found =
      code.call({.kind = ExitKind::Call, .args = {lookup.args.back(), key[0], key[1], key[2]}});
  code.finish({.kind = ExitKind::Jump, .args = {found}, .target = rest});
}

}  // namespace

void lower_method_lookups(Program& program) {
  bool has_changed = false;
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      for (size_t i = program[block].insts.size(); i-- > 0;) {
        if (!program[program[block].insts[i]].is_prim(PrimId::method)) continue;
        lower_lookup(program, block, i);
        has_changed = true;
      }
    }
  }
  if (has_changed) program.refresh();
}

}  // namespace jird::ir
