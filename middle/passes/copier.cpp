#include "middle/passes/copier.h"

#include <unordered_set>

#include "middle/analysis.h"
#include "middle/passes/splice.h"

namespace jird::ir {

void rename_values(std::vector<ValueId>& values, const Renaming& renaming) {
  for (ValueId& value : values) {
    if (const auto found = renaming.find(value); found != renaming.end()) value = found->second;
  }
}

void rename_uses(Program& program, BlockId block, const Renaming& renaming) {
  for (const ValueId inst : program[block].insts) rename_values(program[inst].args, renaming);
  rename_values(program[block].exit.args, renaming);
}

std::vector<BlockId> Copier::copy_code(FunctionId function) {
  std::vector<BlockId> blocks = copy_blocks(function);
  for (const BlockId id : all_blocks_) {
    Block& block = program_[id];
    for (const ValueId inst : block.insts) program_.resolve(program_[inst].args);
    program_.resolve(block.exit.args);
    rename_uses(program_, id, values_);
    for (BlockId* next : {&block.exit.target, &block.exit.otherwise}) {
      if (*next) *next = blocks_.at(*next);
    }
  }
  return blocks;
}

FunctionId Copier::copy_function(FunctionId function) {
  return add_function_like(function, copy_code(function));
}

// A procedure that the copy hands out is blamed on whoever calls it, and not on this call.
void Copier::inherit_origins(const std::vector<BlockId>& blocks, const Origin& call) {
  std::unordered_set<ValueId> handed_out;
  for (const BlockId id : all_blocks_) {
    for_each_escaping_use(program_, program_[id], [&](ValueId used) { handed_out.insert(used); });
  }
  std::vector<BlockId> reached = blocks;
  for (size_t next = 0; next < reached.size(); ++next) {
    const BlockId id = reached[next];
    inherit_origin(program_, id, next < blocks.size() ? call : lend_origin(call));
    for (const ValueId inst : program_[id].insts) {
      if (program_[inst].op != Op::Lambda || handed_out.contains(inst)) continue;
      Function& local = program_[program_[inst].function];
      if (!local.origin.span) {
        local.origin.span = call.span;
        local.origin.procedure = call.procedure;
      }
      reached.insert(reached.end(), local.blocks.begin(), local.blocks.end());
    }
  }
}

FunctionId Copier::add_function_like(FunctionId original, std::vector<BlockId> blocks) {
  const FunctionId function = program_.add_function(program_[original]);
  program_[function].home = home_;
  program_[function].entry = blocks[0];
  program_[function].blocks = std::move(blocks);
  return function;
}

ValueId Copier::copy_inst(ValueId id) {
  if (program_[id].op != Op::Lambda) return values_[id] = program_.insts.add(program_[id]);
  const FunctionId original = program_[id].function;
  const FunctionId function = add_function_like(original, copy_blocks(original));
  return values_[id] = program_[function].value;
}

std::vector<BlockId> Copier::copy_blocks(FunctionId function) {
  std::vector<BlockId> blocks = program_[function].blocks;
  for (BlockId& id : blocks) {
    Block block = program_[id];
    for (ValueId& param : block.params) param = copy_inst(param);
    for (ValueId& inst : block.insts) inst = copy_inst(inst);
    id = blocks_[id] = program_.blocks.add(std::move(block));
    all_blocks_.push_back(id);
  }
  return blocks;
}

size_t size_of_copy(const Program& program, FunctionId function) {
  size_t size = size_of(program, function);
  for (const BlockId block : program[function].blocks) {
    for (const ValueId id : program[block].insts) {
      if (program[id].op == Op::Lambda) size += size_of_copy(program, program[id].function);
    }
  }
  return size;
}

void place_beside(Program& program, const std::unordered_map<ValueId, ValueId>& companions) {
  for (const auto& [lambda, companion] : companions)
    program[companion].floats = program[lambda].floats;
  for_each_block(program, [&](FunctionId, Block& block) {
    for (size_t i = block.insts.size(); i-- > 0;) {
      const auto companion = companions.find(block.insts[i]);
      if (companion != companions.end())
        block.insts.insert(block.insts.begin() + static_cast<ptrdiff_t>(i), companion->second);
    }
  });
  program.refresh();
}

}  // namespace jird::ir
