#include "backend/c/plain_segments.h"

#include <algorithm>

#include "backend/inline_objects.h"

namespace jird::c {
namespace {

// Optimizing takes clang over a millisecond for each block, and more for each step or segment. So
// it is spared a procedure with more than so many that may run again, but for its loops.
constexpr size_t kMostOptimizedBlocks = 12'000;
constexpr size_t kMostOptimizedSteps = 9'000;

// Its time for a run of stores is quadratic, and no cut shortens one object or one call.
constexpr size_t kMostOptimizedStores = 1'500;

struct ProcedureSize {
  size_t blocks = 0;
  size_t steps = 0;
};

bool stores_too_much(const ir::Program& program, const vm::Block& block) {
  size_t stores = block.ending.moves.size() + block.ending.copies.size();
  for (const vm::Step& step : block.steps) {
    if (!step.slot) stores += vm::inline_words(program, program[step.value]);
  }
  return stores > kMostOptimizedStores;
}

}  // namespace

ir::Table<vm::SegmentId, bool> find_plain_segments(const ir::Program& program,
                                                   const vm::Code& code) {
  ir::Table<ir::FunctionId, ProcedureSize> sizes(code.procedures.size());
  for (vm::SegmentId id{0}; id.index < code.segments.size(); ++id.index) {
    const vm::Segment& segment = code.segments[id];
    if (segment.runs_once) continue;
    ProcedureSize& size = sizes[segment.function];
    size.blocks += segment.blocks.size();
    ++size.steps;
    for (const vm::Block& block : segment.blocks) size.steps += block.instruction_count();
  }

  ir::Table<vm::SegmentId, bool> is_plain(code.segments.size());
  for (vm::SegmentId id{0}; id.index < code.segments.size(); ++id.index) {
    const vm::Segment& segment = code.segments[id];
    const ProcedureSize& size = sizes[segment.function];
    const bool is_huge = size.blocks > kMostOptimizedBlocks || size.steps > kMostOptimizedSteps;
    is_plain[id] = segment.runs_once || (is_huge && !segment.starts_loop) ||
                   std::ranges::any_of(segment.blocks, [&](const vm::Block& block) {
                     return stores_too_much(program, block);
                   });
  }
  return is_plain;
}

}  // namespace jird::c
