// An error in library code is blamed on the latest call from the user's code, which the machine
// remembers. A call that returns may have run more of the user's code, so library code puts that
// place back afterwards.
#include <algorithm>

#include "middle/analysis.h"
#include "middle/emitter.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

void put_first(Program& program, BlockId block) {
  std::vector<ValueId>& insts = program[block].insts;
  std::rotate(insts.begin(), insts.end() - 1, insts.end());
}

}  // namespace

void keep_sites(Program& program) {
  for (const FunctionId function : program.live) {
    const std::vector<BlockId>& blocks = program[function].blocks;
    if (!may_blame_caller(program, function)) continue;
    ValueId site;
    for (const BlockId id : blocks) {
      const BlockId landing = program[id].exit.is_call() ? program[id].exit.target : BlockId();
      if (!landing) continue;
      if (program[landing].exit.kind == ExitKind::Return &&
          !may_blame_caller(program, program[landing]))
        continue;
      if (!site) {
        site = Emitter(program, blocks[0]).prim(PrimId::current_site, {});
        put_first(program, blocks[0]);
      }
      Emitter(program, landing).prim(PrimId::set_site, {site});
      put_first(program, landing);
    }
  }
}

}  // namespace jird::ir
