// The ways from one segment to the next. A value goes to the frame when it first has to outlive a
// call, and stays in that slot for as long as it is live, so the frame holds nothing that the code
// is done with.
#include <algorithm>
#include <optional>
#include <span>
#include <unordered_set>
#include <utility>

#include "backend/layout_builder.h"
#include "backend/lowering.h"
#include "backend/segment_values.h"
#include "middle/liveness.h"

namespace jird::vm {
namespace {

using ir::ExitKind;
using Kind = Location::Kind;

constexpr uint32_t kBytecodeRegisters = 64;

Location result_location(bool unboxed) {
  return {unboxed ? Kind::FloatRegister : Kind::Register, 0};
}

class SegmentFiller {
 public:
  SegmentFiller(Lowering& lowering, const BlockPlan& plan)
      : lowering_(lowering),
        program_(lowering.program),
        code_(lowering.code),
        plan_(plan),
        graph_(plan.graph),
        liveness_(find_liveness(program_, graph_)),
        residents_(program_, graph_, liveness_.long_lived),
        is_laid_out_(graph_.size()) {
    for (uint32_t at = 1; at < graph_.size(); ++at) {
      if (ir_block(graph_.predecessors[at][0]).exit.is_call())
        outlives_call_.insert(liveness_.live_in[at].begin(), liveness_.live_in[at].end());
    }
  }

  // A segment's layout is set by the first jump to it, which comes from an earlier one.
  void run() {
    for (head_ = 0; head_ < graph_.size(); ++head_) {
      if (!plan_.is_head(head_)) continue;
      const Layout& layout = segment_at(head_).layout;
      require_within_slack(program_[plan_.function], layout.slots());
      values_.emplace(program_, layout, residents_, residents_.count_at(head_));
      fill_block(head_);
    }
  }

 private:
  [[nodiscard]] bool is_unboxed(ValueId value) const {
    return lowering_.representation.unboxed[value];
  }
  [[nodiscard]] const ir::Block& ir_block(uint32_t at) const { return program_[graph_.blocks[at]]; }
  Segment& segment_at(uint32_t at) { return code_.segments[plan_.segment_at[at]]; }

  void move(const Placement& place, Block& block) {
    const bool is_there =
        place.location.kind == Kind::Slot && values_->slot_of(place.value) == place.location.index;
    if (is_there && place.unboxed == is_unboxed(place.value)) return;
    values_->load(place.value, block);
    block.ending.moves.push_back(place);
  }

  // The residents that the target has and the frame has not yet.
  [[nodiscard]] std::span<const ValueId> newcomers_for(uint32_t target) const {
    const uint32_t present = residents_.count_at(head_);
    return values_->newcomers().first(std::max(residents_.count_at(target), present) - present);
  }

  void move_newcomers(uint32_t target, Block& block) {
    for (const ValueId value : newcomers_for(target))
      move({value, {Kind::Slot, *residents_.slot_of(value)}, is_unboxed(value)}, block);
  }

  // Returns the values that have no slot yet.
  std::vector<ValueId> keep_slots(uint32_t target, LayoutBuilder& builder) {
    const uint32_t residents = residents_.count_at(target);
    builder.inherit_slots(segment_at(head_).layout,
                          std::min(residents, residents_.count_at(head_)));
    for (const ValueId value : newcomers_for(target)) builder.add_unlisted_slot(is_unboxed(value));
    std::vector<ValueId> others;
    for (const ValueId value : liveness_.live_in[target]) {
      if (const auto slot = values_->slot_of(value); slot && *slot >= residents) {
        builder.put(value, {Kind::Slot, *slot}, is_unboxed(value));
      } else {
        others.push_back(value);
      }
    }
    return others;
  }

  void lay_out_shared(uint32_t target) {
    LayoutBuilder builder = lowering_.target == Target::Bytecode
                                ? LayoutBuilder(kBytecodeRegisters, kBytecodeRegisters)
                                : LayoutBuilder();
    const std::vector<ValueId> others = keep_slots(target, builder);
    for (const ValueId param : ir_block(target).params)
      builder.put_anywhere(param, is_unboxed(param));
    for (const ValueId value : others) {
      // A loop would save it again on every round.
      if (plan_.partition.starts_calling_loop[target] && outlives_call_.contains(value)) {
        builder.put_in_slot(value, is_unboxed(value));
      } else {
        builder.put_anywhere(value, is_unboxed(value));
      }
    }
    segment_at(target).layout = std::move(builder.layout);
    is_laid_out_[target] = true;
  }

  void fill_jump(uint32_t at, Block& block) {
    const uint32_t target = graph_.successors[at][0];
    const std::vector<ValueId>& params = ir_block(target).params;
    const std::vector<ValueId>& args = ir_block(at).exit.args;
    if (!plan_.is_head(target)) {
      block.ending = {.kind = Ending::Kind::Goto, .block = plan_.index_at[target]};
      for (size_t i = 0; i < args.size(); ++i) {
        values_->load(args[i], block);
        block.ending.copies.push_back({params[i], args[i]});
      }
      return;
    }
    if (!is_laid_out_[target]) lay_out_shared(target);
    block.ending = {.kind = Ending::Kind::Enter, .segment = plan_.segment_at[target]};
    move_newcomers(target, block);
    // The layout has the parameters in their order.
    size_t next = 0;
    for (Placement place : segment_at(target).layout.places) {
      if (next < params.size() && place.value == params[next]) place.value = args[next++];
      move(place, block);
    }
  }

  // Returns the words that the frame takes.
  uint32_t push_frame(uint32_t landing, Block& block) {
    LayoutBuilder builder;
    for (const ValueId value : keep_slots(landing, builder))
      builder.put_in_slot(value, is_unboxed(value));
    move_newcomers(landing, block);
    for (const Placement& place : builder.layout.places) move(place, block);
    const ValueId result = ir_block(landing).params[0];
    builder.put(result, result_location(is_unboxed(result)), is_unboxed(result));

    block.ending.returns_to = plan_.segment_at[landing];
    Segment& segment = segment_at(landing);
    segment.entry = Segment::Entry::Return;
    segment.layout = std::move(builder.layout);
    return segment.layout.frame_size(lowering_.target);
  }

  void fill_call(uint32_t at, Block& block) {
    const ir::Exit& exit = ir_block(at).exit;
    Ending& ending = block.ending;
    const uint32_t frame_size = exit.target ? push_frame(graph_.successors[at][0], block) : 0;
    if (exit.target) code_.segments[ending.returns_to].origin = exit.origin;
    ending.origin = exit.origin;
    ending.sets_site = exit.origin.span && (!exit.callee || lowering_.blames_caller[exit.callee]);

    if (exit.callee) {
      ending.kind = Ending::Kind::Enter;
      ending.segment = code_.procedures[exit.callee].body;
      if (exit.callee == plan_.function && exit.target)
        code_.procedures[plan_.function].after_self_calls.push_back(ending.returns_to);
      const std::vector<Placement>& places = code_.segments[ending.segment].layout.places;
      for (size_t i = 0; i < places.size(); ++i) {
        Location location = places[i].location;
        if (location.kind == Kind::Slot) location.index += frame_size;
        move({exit.args[i], location, places[i].unboxed}, block);
      }
      return;
    }
    const bool is_control = exit.kind == ExitKind::CallControl;
    const auto args = std::span(exit.args).subspan(is_control ? 0 : 1);
    ending.kind = is_control ? Ending::Kind::Control : Ending::Kind::Call;
    ending.control = exit.control;
    ending.count = static_cast<uint32_t>(args.size());
    require_within_slack(program_[plan_.function], args.size());
    if (!is_control) move({exit.args[0], {Kind::Register, JIRD_SELF_REGISTER}}, block);
    for (uint32_t i = 0; i < args.size(); ++i) {
      move(
          {args[i], i < JIRD_ARG_REGISTERS ? Location{Kind::Register, i}
                                           : Location{Kind::ExtraArgument, i - JIRD_ARG_REGISTERS}},
          block);
    }
  }

  void fill_exit(uint32_t at, Block& block) {
    const ir::Exit& exit = ir_block(at).exit;
    if (exit.kind == ExitKind::Jump) fill_jump(at, block);
    if (exit.is_call()) fill_call(at, block);
    if (exit.kind == ExitKind::Return) {
      const bool unboxed = lowering_.representation.returns_unboxed[plan_.function];
      block.ending.kind = Ending::Kind::Return;
      move({exit.args[0], result_location(unboxed), unboxed}, block);
    }
    if (exit.kind == ExitKind::Branch) {
      const ValueId condition = exit.args[0];
      const std::vector<ValueId>& insts = ir_block(at).insts;
      values_->load(condition, block);
      block.ending = {.kind = Ending::Kind::Branch,
                      .block = plan_.index_at[graph_.successors[at][0]],
                      .otherwise = plan_.index_at[graph_.successors[at][1]],
                      .condition = condition,
                      .is_likely = exit.is_likely,
                      .condition_is_private = !insts.empty() && insts.back() == condition &&
                                              lowering_.uses[condition] == 1};
    }
  }

  // Also fills the blocks of the segment that this one dominates, which share what it loaded.
  void fill_block(uint32_t at) {
    const SegmentValues::Mark outside = values_->mark();
    Block& block = segment_at(at).blocks[plan_.index_at[at]];
    values_->add_steps(ir_block(at), block);
    fill_exit(at, block);
    for (const uint32_t next : graph_.dominated[at]) {
      if (!plan_.is_head(next)) fill_block(next);
    }
    values_->forget_since(outside);
  }

  Lowering& lowering_;
  const ir::Program& program_;
  Code& code_;
  const BlockPlan& plan_;
  const ir::FlowGraph& graph_;
  const ir::Liveness liveness_;
  const Residents residents_;
  std::vector<bool> is_laid_out_;
  std::unordered_set<ValueId> outlives_call_;

  // Of the segment that is being filled.
  uint32_t head_ = 0;
  std::optional<SegmentValues> values_;
};

}  // namespace

void fill_segments(Lowering& lowering, const BlockPlan& plan) {
  SegmentFiller(lowering, plan).run();
}

}  // namespace jird::vm
