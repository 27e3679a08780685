// Cuts long stretches of code into pieces that the backend compiles apart, since the time that
// clang takes for one function grows much faster than its size.
#include "middle/graph.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

constexpr size_t kPieceSize = 400;
// Less than this is not worth a piece of its own.
constexpr size_t kLeastPieceSize = kPieceSize / 4;

void start_piece(Program& program, BlockId block, size_t first) {
  program[split_block(program, block, first)].starts_piece = true;
}

void split_long_block(Program& program, BlockId block) {
  for (size_t end = program[block].insts.size(); end > kPieceSize;
       end = program[block].insts.size()) {
    size_t first = end - kPieceSize;
    // Closures that refer to each other stay together.
    while (first > 0 && program[program[block].insts[first]].makes_procedure()) --first;
    start_piece(program, block, first);
  }
}

void split_branches(Program& program, FunctionId function) {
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
  for (uint32_t at = 1; at < graph.size(); ++at) {
    piece[at] = continues_piece(at) ? piece[graph.dominator[at]] : at;
    if (piece_size[piece[at]] > kPieceSize && size_below[at] > kLeastPieceSize) {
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
