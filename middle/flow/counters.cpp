#include "middle/flow/counters.h"

#include <algorithm>

#include "middle/passes/prim_types.h"

namespace jird::ir {
namespace {

bool is_form_of(const Inst& inst, PrimId generic) {
  return inst.op == Op::Prim && generic_of(inst.prim) == generic;
}

bool is_increment(const Program& program, ValueId value, ValueId counter) {
  const Inst& inst = program[value];
  const auto is_one = [&](ValueId arg) { return program.constant_value(arg) == jird_fixnum(1); };
  return is_form_of(inst, PrimId::add) && std::ranges::count(inst.args, counter) == 1 &&
         std::ranges::any_of(inst.args, is_one);
}

// The value that a header's parameter starts with, if each round goes on from `onward` and adds 1.
ValueId start_of(const Program& program, const FlowGraph& graph, uint32_t header, uint32_t onward,
                 size_t position) {
  const ValueId counter = program[graph.blocks[header]].params[position];
  const std::vector<uint32_t>& sources = graph.predecessors[header];
  const auto given_by = [&](uint32_t source) {
    return program[graph.blocks[source]].exit.args[position];
  };
  const bool counts = std::all_of(sources.begin() + 1, sources.end(), [&](uint32_t source) {
    return graph.dominates(onward, source) && is_increment(program, given_by(source), counter);
  });
  return counts ? given_by(sources[0]) : ValueId();
}

}  // namespace

ValueId measured(const Program& program, ValueId length) {
  const Inst& inst = program[length];
  const bool is_length = inst.is_prim(PrimId::vector_length) ||
                         inst.is_prim(PrimId::string_length) ||
                         inst.is_prim(PrimId::bytevector_length);
  return is_length ? inst.args[0] : length;
}

void find_counted_loops(const Program& program, const FlowGraph& graph,
                        std::unordered_map<ValueId, CountedLoop>& loops) {
  for (uint32_t header = 0; header < graph.size(); ++header) {
    const Block& block = program[graph.blocks[header]];
    if (!graph.is_loop_header(header) || block.exit.kind != ExitKind::Branch) continue;
    const Inst& test = program[block.exit.args[0]];
    if (!is_form_of(test, PrimId::equal_to)) continue;
    for (size_t side = 0; side < 2; ++side) {
      const auto counter = std::ranges::find(block.params, test.args[side]);
      const ValueId limit = test.args[1 - side];
      // What the header uses and does not define was defined before the loop.
      const ValueId fixed = measured(program, limit);
      if (counter == block.params.end() || std::ranges::count(block.params, fixed) != 0 ||
          std::ranges::count(block.insts, fixed) != 0)
        continue;
      const ValueId start = start_of(program, graph, header, graph.successors[header][1],
                                     counter - block.params.begin());
      if (start) loops[block.exit.args[0]] = {*counter, start, limit};
    }
  }
}

}  // namespace jird::ir
