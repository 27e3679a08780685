// A primitive on a port that must wait stops the whole process. In a program with threads, or with
// ports that only the scheduler can wait for, it becomes a call that lets other threads run.
#include <algorithm>
#include <array>
#include <string_view>

#include "middle/passes/class_cases.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

struct Twins {
  PrimId blocking;
  PrimId waiting;
};

PrimId named(std::string_view name) { return find_prim(name).value(); }

bool needs_scheduler(const Program& program) {
  static const std::array kSigns{named("%start-fiber"), named("%set-port-timeout!"),
                                 named("%join-ports!")};
  bool is_found = program.is_open;
  for_each_block(program, [&](FunctionId, const Block& block) {
    is_found =
        is_found || std::ranges::any_of(block.insts, [&](ValueId id) {
          return program[id].op == Op::Prim && std::ranges::count(kSigns, program[id].prim) != 0;
        });
  });
  return is_found;
}

void replace_by_call(Program& program, BlockId block, size_t position, PrimId control) {
  const Inst inst = program[program[block].insts[position]];
  const BlockId rest = cut_out(program, block, position);
  program[block].exit = {.kind = ExitKind::CallControl,
                         .args = inst.args,
                         .target = rest,
                         .origin = inst.origin,
                         .control = control};
}

}  // namespace

void let_ports_wait(Program& program) {
  static const std::array<Twins, 4> kTwins{{
      {PrimId::fill_port, named("%await-fill")},
      {PrimId::drain_port, named("%await-drain")},
      {PrimId::close_output_port, named("%await-close-output")},
      {PrimId::close_port, named("%await-close")},
  }};
  if (!needs_scheduler(program)) return;
  bool has_changed = false;
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      for (size_t i = program[block].insts.size(); i-- > 0;) {
        const Inst& inst = program[program[block].insts[i]];
        const auto* twins = std::ranges::find(kTwins, inst.prim, &Twins::blocking);
        if (inst.op != Op::Prim || twins == kTwins.end()) continue;
        replace_by_call(program, block, i, twins->waiting);
        has_changed = true;
      }
    }
  }
  if (has_changed) program.refresh();
}

}  // namespace jird::ir
