// Finds the generated procedures that are mostly checks: constructors and setters with contracts,
// and those of interfaces. Like the entry of a typed `def`, they are copied to each known call,
// where the types of the arguments can remove the checks.
#include <algorithm>

#include "middle/passes/passes.h"
#include "middle/passes/views.h"

namespace jird::ir {

void find_entries(Program& program) {
  const PrimId violation = find_prim("%violation").value();
  for (const FunctionId id : program.live) {
    Function& function = program[id];
    if (function.origin.span || id == program.main) continue;
    bool checks = false;
    bool dispatches = false;
    bool calls = false;
    for (const BlockId block : function.blocks) {
      for (const ValueId inst : program[block].insts) {
        checks |= program[inst].is_prim(violation) || is_cast(program[inst]);
        dispatches |= is_view_method(program[inst]);
      }
      calls |= program[block].exit.is_call();
    }
    function.is_entry |= dispatches || (checks && !calls);
  }
}

}  // namespace jird::ir
