// A test such as `(memq x '(a b c))` becomes comparisons, as `case` does.
#include <optional>
#include <utility>

#include "middle/analysis.h"
#include "middle/emitter.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

constexpr size_t kMaxItems = 12;

struct ListSearch {
  BlockId block;
  PrimId same;
  std::vector<Value> items;
};

std::optional<PrimId> comparison_of(const Inst& inst) {
  if (inst.is_prim(PrimId::memq)) return PrimId::eq_p;
  if (inst.is_prim(PrimId::memv)) return PrimId::eqv_p;
  return inst.is_prim(PrimId::member) ? std::optional(PrimId::equal_p) : std::nullopt;
}

std::optional<ListSearch> search_in(const Program& program, BlockId id,
                                    const Table<ValueId, uint32_t>& uses) {
  const Block& block = program[id];
  if (block.exit.kind != ExitKind::Branch || block.insts.empty()) return std::nullopt;
  const ValueId last = block.insts.back();
  const std::optional<PrimId> same = comparison_of(program[last]);
  if (!same || block.exit.args[0] != last || uses[last] != 1) return std::nullopt;
  ListSearch search{id, *same, {}};
  Value rest = program.constant_value(program[last].args[1]).value_or(JIRD_FALSE);
  for (; jird_is_pair(rest) && search.items.size() < kMaxItems; rest = JIRD_CDR(rest))
    search.items.push_back(JIRD_CAR(rest));
  return rest == JIRD_NULL ? std::optional(search) : std::nullopt;
}

void compare_in_turn(Program& program, const ListSearch& search) {
  const Exit branch = program[search.block].exit;
  const ValueId key = program[branch.args[0]].args[0];
  program[search.block].insts.pop_back();
  Emitter code(program, search.block);
  for (const Value item : search.items) {
    const BlockId no = code.branch(code.prim(search.same, {key, program.constant(item)}));
    code.jump(branch.target);
    code.block = no;
  }
  code.jump(branch.otherwise);
}

}  // namespace

void compare_members(Program& program) {
  Table<ValueId, uint32_t> uses = count_uses(program);
  const auto list_of = [&](const ListSearch& search) {
    return program[program[search.block].insts.back()].args[1];
  };
  std::vector<ListSearch> searches;
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      if (auto search = search_in(program, block, uses)) searches.push_back(std::move(*search));
    }
  }
  if (searches.empty()) return;
  // A literal that has some other use may be stored into.
  for (const ListSearch& search : searches) --uses[list_of(search)];
  for (const ListSearch& search : searches) {
    if (uses[list_of(search)] == 0) compare_in_turn(program, search);
  }
  program.refresh();
}

}  // namespace jird::ir
