#include <utility>
#include <vector>

#include "middle/ir.h"

namespace jird::ir {

void Program::compact() {
  Table<ValueId, ValueId> new_values(insts.size());
  Table<BlockId, BlockId> new_blocks(blocks.size());
  std::vector<ValueId> values;
  const auto number = [&](ValueId& id) {
    if (!new_values[id]) {
      new_values[id] = {static_cast<uint32_t>(values.size())};
      values.push_back(id);
    }
    id = new_values[id];
  };
  // A class counts even if nothing mentions it any more.
  for (ValueId id{0}; id.index < insts.size(); ++id.index) {
    if (ValueId constant = id; insts[id].op == Op::Constant) number(constant);
  }
  // Copies, unlike moves, put the lists side by side too.
  Table<BlockId, Block> kept_blocks;
  for (const FunctionId function : live) {
    for (const BlockId id : functions[function].blocks) {
      Block& block = kept_blocks[new_blocks[id] = kept_blocks.add(blocks[id])];
      for (ValueId& param : block.params) number(param);
      for (ValueId& inst : block.insts) number(inst);
    }
  }
  for (BlockId id{0}; id.index < kept_blocks.size(); ++id.index) {
    Exit& exit = kept_blocks[id].exit;
    for (ValueId& arg : exit.args) number(arg);
    if (exit.target) exit.target = new_blocks[exit.target];
    if (exit.otherwise) exit.otherwise = new_blocks[exit.otherwise];
  }
  Table<FunctionId, bool> is_live(functions.size());
  for (const FunctionId function : live) is_live[function] = true;
  for (FunctionId id{0}; id.index < functions.size(); ++id.index) {
    Function& function = functions[id];
    number(function.value);
    if (!is_live[id]) function.blocks.clear();
    for (BlockId& block : function.blocks) block = new_blocks[block];
    function.entry = is_live[id] ? function.blocks[0] : BlockId();
  }
  if (view_base) number(view_base);

  Table<ValueId, Inst> kept_insts;
  for (size_t next = 0; next < values.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    for (ValueId& arg : kept_insts[kept_insts.add(insts[values[next]])].args) number(arg);
  }
  for (auto& [value, id] : constants_) id = new_values[id];
  insts = std::move(kept_insts);
  blocks = std::move(kept_blocks);
}

}  // namespace jird::ir
