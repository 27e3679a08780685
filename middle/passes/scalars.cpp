// Removes objects that only their own accessors see. The fields of one that is never changed are
// the values that it was made from, and a cell that stays in one function becomes SSA values.
#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "middle/analysis.h"
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"
#include "middle/ssa_variable.h"

namespace jird::ir {
namespace {

// Promoting a cell may give every block of its function a parameter.
constexpr size_t kMaxPromotionWork = 250'000;

// Which argument of the object's constructor an instruction reads, if it is such a read.
std::optional<size_t> field_read(const Program& program, const Inst& inst) {
  if (inst.op != Op::Prim || inst.args.empty()) return std::nullopt;
  const Inst& object = program[inst.args[0]];
  if (object.is_prim(PrimId::cons) && inst.prim == PrimId::car) return 0;
  if (object.is_prim(PrimId::cons) && inst.prim == PrimId::cdr) return 1;
  if (object.is_prim(PrimId::cell) && inst.prim == PrimId::cell_ref) return 0;
  if (object.is_prim(PrimId::record) && reads_slot(inst.prim) &&
      has_base(program, object.args[0], inst.args[1])) {
    if (const auto index = program.constant_value(inst.args[2]))
      return 1 + jird_fixnum_value(*index);
  }
  return std::nullopt;
}

// Returns whether any read was replaced.
bool forward_fields(Program& program) {
  Table<ValueId, uint32_t> other_uses = count_uses(program);
  std::vector<std::pair<ValueId, size_t>> reads;
  for_each_block(program, [&](FunctionId, const Block& block) {
    for (const ValueId inst : block.insts) {
      if (const auto field = field_read(program, program[inst])) {
        --other_uses[program[inst].args[0]];
        reads.emplace_back(inst, *field);
      }
    }
  });
  std::erase_if(reads,
                [&](const auto& read) { return other_uses[program[read.first].args[0]] != 0; });
  for (const auto& [read, field] : reads)
    program.replace(read, program[program[read].args[0]].args[field]);
  program.refresh();
  return !reads.empty();
}

struct Access {
  uint32_t block;
  ValueId inst;
};

class CellPromoter {
 public:
  CellPromoter(Program& program, const FlowGraph& graph, const std::vector<Access>& accesses)
      : program_(program), graph_(graph), accesses_(accesses) {}

  // A continuation that is entered again must see the stores made since it was captured, which a
  // copy of the variable in its frame would not.
  [[nodiscard]] bool is_stored_after_a_capture(const Table<FunctionId, bool>& capturing) const {
    std::vector<uint32_t> pending;
    for (const Access& access : accesses_) {
      if (program_[access.inst].prim == PrimId::cell_set) pending.push_back(access.block);
    }
    std::unordered_set<uint32_t> seen{accesses_[0].block};
    while (!pending.empty()) {
      const uint32_t block = pending.back();
      pending.pop_back();
      if (!seen.insert(block).second) continue;
      for (const uint32_t source : graph_.predecessors[block]) {
        const Exit& exit = program_[graph_.blocks[source]].exit;
        const FunctionId callee = known_callee(program_, exit);
        if (callee ? capturing[callee] : exit.is_call()) return true;
        pending.push_back(source);
      }
    }
    return false;
  }

  void promote() {
    SsaVariable variable(program_, graph_);
    for (const Access& access : accesses_) {
      const Inst& inst = program_[access.inst];
      if (inst.prim != PrimId::cell_ref) variable.set_at_exit(access.block, inst.args.back());
    }
    uint32_t block = kUnreached;
    ValueId current;
    for (const Access& access : accesses_) {
      if (std::exchange(block, access.block) != block) current = {};
      if (program_[access.inst].prim == PrimId::cell_ref) {
        program_.replace(access.inst, current ? current : variable.at_entry(block));
      } else {
        current = program_[access.inst].args.back();
        program_.replace(access.inst, program_.constant(JIRD_VOID));
      }
    }
  }

 private:
  Program& program_;
  const FlowGraph& graph_;
  const std::vector<Access>& accesses_;  // in order, starting with the cell itself
};

void promote_cells(Program& program) {
  const Table<ValueId, uint32_t> uses = count_uses(program);
  const Table<FunctionId, bool> capturing = find_capturing(program);
  for (const FunctionId function : program.live) {
    std::map<ValueId, std::vector<Access>> cells;
    const std::vector<BlockId>& blocks = program[function].blocks;
    for (uint32_t at = 0; at < blocks.size(); ++at) {
      for (const ValueId id : program[blocks[at]].insts) {
        const Inst& inst = program[id];
        if (inst.is_prim(PrimId::cell)) cells[id].push_back({at, id});
        if (!inst.is_prim(PrimId::cell_ref) && !inst.is_prim(PrimId::cell_set)) continue;
        if (const auto cell = cells.find(inst.args[0]); cell != cells.end())
          cell->second.push_back({at, id});
      }
    }
    std::erase_if(cells,
                  [&](const auto& cell) { return cell.second.size() - 1 != uses[cell.first]; });
    if (cells.empty() || cells.size() * blocks.size() > kMaxPromotionWork) continue;
    const FlowGraph graph(program, function);
    for (const auto& [cell, accesses] : cells) {
      CellPromoter promoter(program, graph, accesses);
      if (!capturing[function] || !promoter.is_stored_after_a_capture(capturing))
        promoter.promote();
    }
  }
  program.refresh();
}

}  // namespace

void replace_scalars(Program& program) {
  promote_cells(program);
  if (forward_fields(program)) remove_dead_code(program);
}

}  // namespace jird::ir
