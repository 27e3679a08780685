// Which segments test the limits of the heap and the stack.
#include <algorithm>
#include <stdexcept>

#include "backend/lowering.h"
#include "runtime/abi/code.h"

namespace jird::vm {

void require_within_slack(const ir::Function& function, size_t words) {
  if (words < JIRD_POLL_SLACK) return;
  throw std::length_error("`" + function.home + "` makes or holds a million values at once");
}

void place_polls(Lowering& lowering, const BlockPlan& plan) {
  const ir::Function& function = lowering.program[plan.function];
  const Partition& partition = plan.partition;
  const auto segment_at = [&](uint32_t at) -> Segment& {
    return lowering.code.segments[plan.segment_at[at]];
  };
  Segment& body = segment_at(0);
  std::vector<size_t> words(plan.graph.size());
  for (uint32_t at = 0; at < plan.graph.size(); ++at) {
    const ir::Exit& exit = lowering.program[plan.graph.blocks[at]].exit;
    // A thread's turn ends when the stack limit is tripped, so then every cycle has to test it.
    body.polls_stack |= exit.is_call() && (exit.target || lowering.runs_threads);
    if (lowering.runs_threads && plan.graph.is_loop_header(at)) segment_at(at).polls_stack = true;
    require_within_slack(function, words[partition.head[at]] += partition.inline_words[at]);
  }
  // An adapter makes the rest list.
  const Procedure& procedure = lowering.code.procedures[plan.function];
  body.allocates_inline = procedure.first != procedure.body && function.has_rest;
  // A full nursery of the primitives trips both limits, so either poll will see it.
  for (uint32_t at = 0; at < plan.graph.size(); ++at) {
    Segment& segment = segment_at(at);
    segment.allocates_inline |= partition.inline_words[at] != 0;
    segment.polls_heap |=
        segment.allocates_inline || (partition.calls_allocator[at] && !segment.polls_stack);
  }
}

void defer_polls(Code& code) {
  for (SegmentId id{0}; id.index < code.segments.size(); ++id.index) {
    Segment& segment = code.segments[id];
    if (id == code.procedures[segment.function].body) continue;
    segment.polls_heap &= !std::ranges::all_of(segment.blocks, [&](const Block& block) {
      const Ending& ending = block.ending;
      if (block.is_doomed || ending.kind == Ending::Kind::Goto ||
          ending.kind == Ending::Kind::Branch)
        return true;
      if (!ending.segment) return false;
      const Segment& next = code.segments[ending.segment];
      return ending.segment == code.procedures[next.function].body &&
             (next.polls_heap || (next.polls_stack && !segment.allocates_inline));
    });
  }
}

}  // namespace jird::vm
