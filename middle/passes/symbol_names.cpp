// `symbol->string` need not copy a name that is only read, and that no error can hold.
#include "middle/analysis.h"
#include "middle/passes/passes.h"

namespace jird::ir {

void share_symbol_names(Program& program) {
  static const PrimId own_name = find_prim("%symbol-name").value();
  constexpr uint32_t kEffects = prim_flags::Writes | prim_flags::Fails | prim_flags::Allocates;
  Table<ValueId, uint32_t> other_uses = count_uses(program);
  std::vector<ValueId> copies;
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      const Inst& inst = program[id];
      if (inst.op != Op::Prim) continue;
      if (inst.prim == PrimId::symbol_to_string) copies.push_back(id);
      const Prim& prim = prim_info(inst.prim);
      const bool only_reads = (prim.flags & kEffects) == 0 && (prim.result & types::String) == 0;
      for (size_t i = 0; only_reads && i < prim.params.size(); ++i) {
        if (prim.params[i] == types::String) --other_uses[inst.args[i]];
      }
    }
  });
  for (const ValueId id : copies) {
    if (other_uses[id] == 0) program[id].prim = own_name;
  }
}

}  // namespace jird::ir
