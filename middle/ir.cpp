#include "middle/ir.h"

#include <algorithm>
#include <utility>

#include "middle/type.h"

namespace jird::ir {

ValueId Program::constant(Value value) {
  const auto [place, is_new] = constants_.try_emplace(value);
  if (is_new) {
    place->second = insts.add(
        {.op = Op::Constant, .datum = datums.hold(value), .floats = true, .type = atom_of(value)});
  }
  return place->second;
}

std::optional<Value> Program::constant_value(ValueId id) const {
  if (insts[id].op != Op::Constant) return std::nullopt;
  return datums[insts[id].datum];
}

ValueId Program::add_param(BlockId block) {
  const ValueId param = insts.add({.op = Op::Param});
  blocks[block].params.push_back(param);
  return param;
}

ValueId Program::append(BlockId block, Inst inst) {
  const ValueId id = insts.add(std::move(inst));
  blocks[block].insts.push_back(id);
  return id;
}

FunctionId Program::add_function(Function function) {
  const FunctionId id = functions.add(std::move(function));
  functions[id].value = insts.add({.op = Op::Lambda, .function = id, .type = types::Procedure});
  return id;
}

ValueId Program::resolve(ValueId id) {
  ValueId last = id;
  for (auto next = replacements_.find(last); next != replacements_.end();
       next = replacements_.find(last)) {
    last = next->second;
  }
  while (id != last) id = std::exchange(replacements_[id], last);
  return last;
}

void Program::resolve(std::vector<ValueId>& ids) {
  if (replacements_.empty()) return;
  for (ValueId& id : ids) id = resolve(id);
}

void Program::order_blocks(FunctionId id) {
  visited_in_.resize(blocks.size());
  ++visit_;
  std::vector<BlockId>& order = functions[id].blocks;
  order.clear();
  std::vector<BlockId> path{functions[id].entry};
  visited_in_[path.back()] = visit_;
  while (!path.empty()) {
    const Exit& exit = blocks[path.back()].exit;
    // Going down the `otherwise` side first puts it last.
    BlockId next;
    exit.for_each_successor([&](BlockId successor) {
      if (visited_in_[successor] != visit_) next = successor;
    });
    if (next) {
      visited_in_[next] = visit_;
      path.push_back(next);
    } else {
      order.push_back(path.back());
      path.pop_back();
    }
  }
  std::ranges::reverse(order);
}

void Program::refresh() {
  Table<FunctionId, bool> seen(functions.size());
  live.clear();
  const auto reach = [&](FunctionId function) {
    if (!function || seen[function]) return;
    seen[function] = true;
    live.push_back(function);
  };
  const auto use = [&](std::vector<ValueId>& args) {
    resolve(args);
    for (const ValueId arg : args) {
      if (!insts[arg].floats) continue;
      reach(insts[arg].function);
      for (const ValueId clause : insts[arg].args) reach(insts[clause].function);
    }
  };

  reach(main);
  for (size_t next = 0; next < live.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
    order_blocks(live[next]);
    for (const BlockId id : functions[live[next]].blocks) {
      Block& block = blocks[id];
      std::erase_if(block.insts,
                    [&](ValueId inst) { return is_replaced(inst) || insts[inst].floats; });
      for (const ValueId inst : block.insts) {
        use(insts[inst].args);
        reach(insts[inst].function);
      }
      use(block.exit.args);
      reach(block.exit.callee);
    }
  }
  replacements_ = {};
}

BlockId split_block(Program& program, BlockId block, size_t first) {
  const BlockId rest = program.add_block();
  std::vector<ValueId>& insts = program[block].insts;
  program[rest].insts.assign(insts.begin() + static_cast<ptrdiff_t>(first), insts.end());
  insts.resize(first);
  program[rest].exit = std::exchange(program[block].exit, {.kind = ExitKind::Jump, .target = rest});
  return rest;
}

size_t required_count(const Program& program, FunctionId function) {
  const Function& info = program[function];
  return program.params(function).size() - (info.has_rest ? 1 : 0) - (info.takes_self ? 1 : 0);
}

ValueId clause_for(const Program& program, const Inst& procedure, size_t count) {
  if (procedure.op == Op::Lambda) {
    const size_t required = required_count(program, procedure.function);
    const Function& function = program[procedure.function];
    return count == required || (count > required && function.has_rest) ? function.value
                                                                        : ValueId();
  }
  if (procedure.op != Op::CaseLambda) return {};
  for (const ValueId clause : std::span(procedure.args).subspan(1)) {
    if (clause_for(program, program[clause], count)) return clause;
  }
  return {};
}

void make_tail_call(const Program& program, Exit& exit) {
  if (!exit.is_call() || !exit.target) return;
  const Block& next = program[exit.target];
  if (next.insts.empty() && next.exit.kind == ExitKind::Return && next.exit.args == next.params) {
    exit.target = {};
  }
}

bool has_effect(const Inst& inst) {
  if (inst.op != Op::Prim) return inst.is_check() || inst.op == Op::GlobalSet;
  return (prim_info(inst.prim).flags & (prim_flags::Writes | prim_flags::Fails)) != 0;
}

size_t size_of(const Block& block) {
  // A call that returns costs a frame, and a piece of code to return to.
  constexpr size_t kCallSize = 4;
  if (block.exit.is_call() && block.exit.target) return block.insts.size() + kCallSize;
  return block.insts.size() + (block.exit.kind == ExitKind::Jump ? 0 : 1);
}

size_t size_of(const Program& program, FunctionId function) {
  size_t size = 0;
  for (const BlockId block : program[function].blocks) size += size_of(program[block]);
  return size;
}

FunctionId known_callee(const Program& program, const Exit& exit) {
  return exit.kind == ExitKind::CallKnown ? program[exit.args[0]].function : exit.callee;
}

}  // namespace jird::ir
