// Cuts long stretches of code into pieces that the backend compiles apart, since the time that
// clang takes for one function grows much faster than its size.
#include <unordered_set>

#include "middle/graph.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

constexpr size_t kPieceSize = 400;
// Less than this is not worth a piece of its own.
constexpr size_t kLeastPieceSize = kPieceSize / 4;

// clang's time for each step grows with the values that pile up in a straight line.
constexpr size_t kVeryLongBlock = 1000;
constexpr size_t kPieceOfVeryLongBlock = 100;

void start_piece(Program& program, BlockId block, size_t first) {
  program[split_block(program, block, first)].starts_piece = true;
}

void split_long_block(Program& program, BlockId block) {
  const size_t size =
      program[block].insts.size() > kVeryLongBlock ? kPieceOfVeryLongBlock : kPieceSize;
  for (size_t end = program[block].insts.size(); end > size; end = program[block].insts.size()) {
    size_t first = end - size;
    // Closures that refer to each other stay together.
    while (first > 0 && program[program[block].insts[first]].makes_procedure()) --first;
    start_piece(program, block, first);
  }
}

// True of a few blocks that are unlike those before them. Cuts that wait for one stay put when code
// is inserted above, so that the rest of a very long function need not be compiled again.
bool is_landmark(const Program& program, const Block& block, std::unordered_set<uint64_t>& seen) {
  constexpr uint64_t kMultiplier = 0x9e3779b97f4a7c15;
  uint64_t hash = 1;
  for (const ValueId id : block.insts) {
    hash = (hash + static_cast<uint64_t>(program[id].op)) * kMultiplier;
    for (const ValueId arg : program[id].args) {
      const Value constant = program.constant_value(arg).value_or(0);
      if (!jird_is_pointer(constant)) hash = (hash + constant) * kMultiplier;
    }
  }
  return hash >> 62 == 0 && seen.insert(hash).second;
}

void split_branches(Program& program, FunctionId function) {
  const size_t patience = size_of(program, function) > 4 * kPieceSize ? kPieceSize / 2 : 0;
  const FlowGraph graph(program, function);
  const auto continues_piece = [&](uint32_t at) {
    return !program[graph.blocks[at]].starts_piece &&
           !program[graph.blocks[graph.dominator[at]]].exit.is_call();
  };
  std::vector<size_t> size_below(graph.size());
  for (uint32_t at = graph.size(); at-- > 1;) {
    size_below[at] += size_of(program[graph.blocks[at]]);
    if (continues_piece(at)) size_below[graph.dominator[at]] += size_below[at];
  }

  std::vector<uint32_t> piece(graph.size());
  std::vector<size_t> piece_size(graph.size());
  std::vector<BlockId> starts;
  std::unordered_set<uint64_t> seen;
  for (uint32_t at = 1; at < graph.size(); ++at) {
    piece[at] = continues_piece(at) ? piece[graph.dominator[at]] : at;
    size_t& size = piece_size[piece[at]];
    // From then on the piece ends at the first chance.
    if (is_landmark(program, program[graph.blocks[at]], seen) && size > kPieceSize)
      size += patience;
    if (size > kPieceSize + patience && size_below[at] > kLeastPieceSize) {
      piece[at] = at;
      starts.push_back(graph.blocks[at]);
    }
    piece_size[piece[at]] += size_of(program[graph.blocks[at]]);
  }
  for (const BlockId block : starts) start_piece(program, block, 0);
}

}  // namespace

void split_long_code(Program& program) {
  for (const FunctionId function : program.live) {
    if (size_of(program, function) <= kPieceSize) continue;
    for (const BlockId block : program[function].blocks) split_long_block(program, block);
    program.order_blocks(function);
    split_branches(program, function);
    program.order_blocks(function);
  }
}

}  // namespace jird::ir
