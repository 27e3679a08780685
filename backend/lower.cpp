// From SSA to VM code. A value goes to the frame when it first has to outlive a call, and stays in
// that slot for as long as it is live, so the frame holds nothing that the code is done with.
#include "backend/lower.h"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

#include "backend/partition.h"
#include "middle/analysis.h"
#include "middle/liveness.h"
#include "runtime/abi/code.h"

namespace jird::vm {
namespace {

using ir::ExitKind;
using ir::FunctionId;
using ir::Op;
using Kind = Location::Kind;

constexpr uint32_t kBytecodeRegisters = 64;

// Hands out the locations of one layout.
class Allocator {
 public:
  explicit Allocator(uint32_t registers = JIRD_REGISTERS, uint32_t floats = JIRD_FLOAT_REGISTERS)
      : registers_(registers), floats_(floats) {}

  void put(ValueId value, Location location, bool unboxed) {
    layout.places.push_back({value, location, unboxed});
    if (location.kind != Kind::Slot) return;
    layout.slots = std::max(layout.slots, location.index + 1);
    is_taken_.resize(layout.slots);
    is_taken_[location.index] = true;
  }

  void put_in_slot(ValueId value, bool unboxed) {
    while (next_slot_ < is_taken_.size() && is_taken_[next_slot_]) ++next_slot_;
    put(value, {Kind::Slot, next_slot_}, unboxed);
  }

  void put_anywhere(ValueId value, bool unboxed) {
    if (unboxed && next_float_ < floats_) {
      put(value, {Kind::FloatRegister, next_float_++}, true);
    } else if (!unboxed && next_register_ < registers_) {
      put(value, {Kind::Register, next_register_++}, false);
    } else {
      put_in_slot(value, unboxed);
    }
  }

  Layout layout;

 private:
  uint32_t registers_;
  uint32_t floats_;
  std::vector<bool> is_taken_;
  uint32_t next_slot_ = 0;
  uint32_t next_register_ = 0;
  uint32_t next_float_ = 0;
};

Location result_location(bool unboxed) {
  return {unboxed ? Kind::FloatRegister : Kind::Register, 0};
}

struct Context {
  const ir::Program& program;
  Target target;
  bool runs_threads;
  Representation representation;
  ir::Table<ValueId, uint32_t> uses;
  ir::Table<FunctionId, bool> blames_caller;
  Code code;
};

class FunctionLowering {
 public:
  FunctionLowering(Context& context, FunctionId function)
      : context_(context),
        program_(context.program),
        code_(context.code),
        function_(function),
        graph_(program_, function),
        partition_(
            partition(program_, function, graph_, context.representation, context.runs_threads)),
        segment_at_(graph_.size()),
        index_at_(graph_.size()) {}

  // Numbers the segments and lays out the entry, which callers need.
  void declare() {
    const ir::Function& function = program_[function_];
    const std::vector<ValueId>& params = program_.params(function_);
    const size_t count = params.size() - (function.takes_self ? 1 : 0);
    Allocator entry(function.escapes || function.takes_self ? JIRD_ARG_REGISTERS : JIRD_REGISTERS);
    for (size_t i = 0; i < count; ++i) entry.put_anywhere(params[i], is_unboxed(params[i]));
    if (function.takes_self) entry.put(params.back(), {Kind::Register, JIRD_SELF_REGISTER}, false);

    Procedure& procedure = code_.procedures[function_];
    procedure.first = SegmentId{static_cast<uint32_t>(code_.segments.size())};
    const bool is_called_unknown = function.escapes && function_ != program_.main;
    const bool needs_adapter =
        is_called_unknown && (function.has_rest || count > JIRD_ARG_REGISTERS);
    if (needs_adapter)
      code_.segments.add(
          {.entry = Segment::Entry::Adapter, .function = function_, .layout = entry.layout});

    const std::vector<bool> may_repeat = find_repeatable(program_, function_, graph_);
    for (uint32_t at = 0; at < graph_.size(); ++at) {
      if (is_head(at)) {
        segment_at_[at] = code_.segments.add(
            {.function = function_, .starts_loop = graph_.is_loop_header(at), .runs_once = true});
      }
      Segment& segment = code_.segments[segment_at_[at] = segment_at_[partition_.head[at]]];
      index_at_[at] = static_cast<uint32_t>(segment.blocks.size());
      segment.blocks.push_back({.is_doomed = partition_.is_doomed[at]});
      segment.runs_once &= !may_repeat[at];
      if (!segment.origin.span) segment.origin = first_origin(ir_block(at));
    }
    procedure.body = segment_at_[0];
    procedure.end = SegmentId{static_cast<uint32_t>(code_.segments.size())};
    Segment& body = code_.segments[procedure.body];
    body.layout = std::move(entry.layout);
    if (is_called_unknown && !needs_adapter) body.entry = Segment::Entry::Checked;
    place_polls(needs_adapter && function.has_rest);
  }

  void define() {
    live_in_ = find_live_in(program_, graph_);
    is_laid_out_.assign(graph_.size(), false);
    for (uint32_t at = 1; at < graph_.size(); ++at) {
      if (ir_block(graph_.predecessors[at][0]).exit.is_call())
        outlives_call_.insert(live_in_[at].begin(), live_in_[at].end());
    }
    // A segment's layout is set by the first jump to it, which comes from an earlier one.
    for (uint32_t at = 0; at < graph_.size(); ++at) {
      if (!is_head(at)) continue;
      slots_.clear();
      const Layout& layout = code_.segments[segment_at_[at]].layout;
      require_within_slack(layout.slots);
      for (const Placement& place : layout.places) {
        if (place.location.kind == Kind::Slot) slots_[place.value] = place.location.index;
      }
      lower_block(at);
    }
  }

 private:
  [[nodiscard]] bool is_head(uint32_t at) const { return partition_.head[at] == at; }
  [[nodiscard]] bool is_unboxed(ValueId value) const {
    return context_.representation.unboxed[value];
  }
  [[nodiscard]] const ir::Block& ir_block(uint32_t at) const { return program_[graph_.blocks[at]]; }

  [[nodiscard]] ir::Origin first_origin(const ir::Block& block) const {
    for (const ValueId inst : block.insts) {
      if (program_[inst].origin.span) return program_[inst].origin;
    }
    return block.exit.origin;
  }

  void require_within_slack(size_t words) const {
    if (words < JIRD_POLL_SLACK) return;
    throw std::length_error("`" + program_[function_].home +
                            "` makes or holds a million values at once");
  }

  void place_polls(bool makes_rest_list) {
    Segment& body = code_.segments[segment_at_[0]];
    std::vector<size_t> words(graph_.size());
    for (uint32_t at = 0; at < graph_.size(); ++at) {
      const ir::Exit& exit = ir_block(at).exit;
      // A thread's turn ends when the stack limit is tripped, so then every cycle has to test it.
      body.polls_stack |= exit.is_call() && (exit.target || context_.runs_threads);
      if (context_.runs_threads && graph_.is_loop_header(at))
        code_.segments[segment_at_[at]].polls_stack = true;
      require_within_slack(words[partition_.head[at]] += partition_.inline_words[at]);
    }
    body.allocates_inline = makes_rest_list;
    // A full nursery of the primitives trips both limits, so either poll will see it.
    for (uint32_t at = 0; at < graph_.size(); ++at) {
      Segment& segment = code_.segments[segment_at_[at]];
      segment.allocates_inline |= partition_.inline_words[at] != 0;
      segment.polls_heap |=
          segment.allocates_inline || (partition_.calls_allocator[at] && !segment.polls_stack);
    }
  }

  void load(ValueId value, Block& block) {
    const auto slot = slots_.find(value);
    if (slot == slots_.end() || !loaded_.insert(value).second) return;
    load_trail_.push_back(value);
    block.steps.push_back({.value = value, .slot = slot->second});
  }

  // A primitive that checks for itself does so on its slow path, where it costs nothing.
  void absorb_checks(const ir::Inst& inst, Step& step, Block& block) const {
    const Prim& prim = prim_info(inst.prim);
    if (!prim.has(prim_flags::SelfChecks) || inst.args.size() > 2) return;
    for (size_t before = block.steps.size(), next = inst.args.size(); before-- > 0;) {
      if (block.steps[before].slot) continue;
      const ir::Inst& check = program_[block.steps[before].value];
      if (check.op != Op::CheckType || check.origin.span.begin != inst.origin.span.begin) return;
      while (next > 0 && inst.args[next - 1] != check.args[0]) --next;
      if (next == 0 || check.tested != prim.params[next - 1]) return;
      --next;
      if (inst.args.front() == check.args[0]) step.arg_types[0] |= check.arg_types[0];
      if (inst.args.back() == check.args[0]) step.arg_types[1] |= check.arg_types[0];
      block.steps.erase(block.steps.begin() + static_cast<ptrdiff_t>(before));
    }
  }

  void lower_insts(const std::vector<ValueId>& insts, Block& block) {
    for (size_t i = 0; i < insts.size(); ++i) {
      const ir::Inst& inst = program_[insts[i]];
      // Nothing may come between the closures of a run, which refer to each other.
      if (inst.makes_procedure() && (i == 0 || !program_[insts[i - 1]].makes_procedure())) {
        for (size_t j = i; j < insts.size() && program_[insts[j]].makes_procedure(); ++j) {
          for (const ValueId arg : program_[insts[j]].args) load(arg, block);
        }
      }
      for (const ValueId arg : inst.args) load(arg, block);
      Step step{.value = insts[i], .arg_types = inst.arg_types};
      if (inst.op == Op::Prim) absorb_checks(inst, step, block);
      block.steps.push_back(step);
    }
  }

  void move(const Placement& place, Block& block) {
    const auto slot = slots_.find(place.value);
    const bool is_there =
        slot != slots_.end() && place.location == Location{Kind::Slot, slot->second};
    if (is_there && place.unboxed == is_unboxed(place.value)) return;
    load(place.value, block);
    block.ending.moves.push_back(place);
  }

  // Returns the values that are not in the frame.
  std::vector<ValueId> keep_slots(uint32_t target, Allocator& allocator) const {
    std::vector<ValueId> others;
    for (const ValueId value : live_in_[target]) {
      if (const auto slot = slots_.find(value); slot != slots_.end()) {
        allocator.put(value, {Kind::Slot, slot->second}, is_unboxed(value));
      } else {
        others.push_back(value);
      }
    }
    return others;
  }

  void lay_out_shared(uint32_t target) {
    Allocator allocator = context_.target == Target::Bytecode
                              ? Allocator(kBytecodeRegisters, kBytecodeRegisters)
                              : Allocator();
    const std::vector<ValueId> others = keep_slots(target, allocator);
    for (const ValueId param : ir_block(target).params)
      allocator.put_anywhere(param, is_unboxed(param));
    for (const ValueId value : others) {
      // A loop would save it again on every round.
      if (partition_.starts_calling_loop[target] && outlives_call_.contains(value)) {
        allocator.put_in_slot(value, is_unboxed(value));
      } else {
        allocator.put_anywhere(value, is_unboxed(value));
      }
    }
    code_.segments[segment_at_[target]].layout = std::move(allocator.layout);
    is_laid_out_[target] = true;
  }

  void lower_jump(uint32_t at, Block& block) {
    const uint32_t target = graph_.successors[at][0];
    const std::vector<ValueId>& params = ir_block(target).params;
    const std::vector<ValueId>& args = ir_block(at).exit.args;
    if (!is_head(target)) {
      block.ending = {.kind = Ending::Kind::Goto, .block = index_at_[target]};
      for (size_t i = 0; i < args.size(); ++i) {
        load(args[i], block);
        block.ending.copies.push_back({params[i], args[i]});
      }
      return;
    }
    if (!is_laid_out_[target]) lay_out_shared(target);
    block.ending = {.kind = Ending::Kind::Enter, .segment = segment_at_[target]};
    for (Placement place : code_.segments[segment_at_[target]].layout.places) {
      const auto param = std::ranges::find(params, place.value);
      if (param != params.end()) place.value = args[param - params.begin()];
      move(place, block);
    }
  }

  // Returns the words that the frame takes.
  uint32_t push_frame(uint32_t landing, Block& block) {
    Allocator allocator;
    for (const ValueId value : keep_slots(landing, allocator))
      allocator.put_in_slot(value, is_unboxed(value));
    for (const Placement& place : allocator.layout.places) move(place, block);
    const ValueId result = ir_block(landing).params[0];
    allocator.put(result, result_location(is_unboxed(result)), is_unboxed(result));
    block.ending.returns_to = segment_at_[landing];
    Segment& segment = code_.segments[segment_at_[landing]];
    segment.entry = Segment::Entry::Return;
    segment.layout = std::move(allocator.layout);
    return segment.layout.slots + 1;
  }

  void lower_call(uint32_t at, Block& block) {
    const ir::Exit& exit = ir_block(at).exit;
    Ending& ending = block.ending;
    const uint32_t frame_size = exit.target ? push_frame(graph_.successors[at][0], block) : 0;
    if (exit.target) code_.segments[ending.returns_to].origin = exit.origin;
    ending.origin = exit.origin;
    ending.sets_site = exit.origin.span && (!exit.callee || context_.blames_caller[exit.callee]);

    if (exit.callee) {
      ending.kind = Ending::Kind::Enter;
      ending.segment = code_.procedures[exit.callee].body;
      if (exit.callee == function_ && exit.target)
        code_.procedures[function_].after_self_calls.push_back(ending.returns_to);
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
    require_within_slack(args.size());
    if (!is_control) move({exit.args[0], {Kind::Register, JIRD_SELF_REGISTER}}, block);
    for (uint32_t i = 0; i < args.size(); ++i) {
      move(
          {args[i], i < JIRD_ARG_REGISTERS ? Location{Kind::Register, i}
                                           : Location{Kind::ExtraArgument, i - JIRD_ARG_REGISTERS}},
          block);
    }
  }

  void lower_exit(uint32_t at, Block& block) {
    const ir::Exit& exit = ir_block(at).exit;
    if (exit.kind == ExitKind::Jump) lower_jump(at, block);
    if (exit.is_call()) lower_call(at, block);
    if (exit.kind == ExitKind::Return) {
      const bool unboxed = context_.representation.returns_unboxed[function_];
      block.ending.kind = Ending::Kind::Return;
      move({exit.args[0], result_location(unboxed), unboxed}, block);
    }
    if (exit.kind == ExitKind::Branch) {
      const ValueId condition = exit.args[0];
      const std::vector<ValueId>& insts = ir_block(at).insts;
      load(condition, block);
      block.ending = {.kind = Ending::Kind::Branch,
                      .block = index_at_[graph_.successors[at][0]],
                      .otherwise = index_at_[graph_.successors[at][1]],
                      .condition = condition,
                      .is_likely = exit.is_likely,
                      .condition_is_private = !insts.empty() && insts.back() == condition &&
                                              context_.uses[condition] == 1};
    }
  }

  // Also lowers the blocks of the segment that this one dominates, which share what it loaded.
  void lower_block(uint32_t at) {
    const size_t trail_size = load_trail_.size();
    Block& block = code_.segments[segment_at_[at]].blocks[index_at_[at]];
    lower_insts(ir_block(at).insts, block);
    lower_exit(at, block);
    for (const uint32_t next : graph_.dominated[at]) {
      if (!is_head(next)) lower_block(next);
    }
    for (; load_trail_.size() > trail_size; load_trail_.pop_back())
      loaded_.erase(load_trail_.back());
  }

  Context& context_;
  const ir::Program& program_;
  Code& code_;
  FunctionId function_;
  ir::FlowGraph graph_;
  Partition partition_;
  std::vector<SegmentId> segment_at_;
  std::vector<uint32_t> index_at_;  // within its segment
  std::vector<std::vector<ValueId>> live_in_;
  std::vector<bool> is_laid_out_;
  std::unordered_set<ValueId> outlives_call_;

  // Of the segment that is being lowered.
  std::unordered_map<ValueId, uint32_t> slots_;
  std::unordered_set<ValueId> loaded_;
  std::vector<ValueId> load_trail_;
};

// A segment need not poll if each way out leads straight to a procedure's entry that does.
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

}  // namespace

Code lower(const ir::Program& program, Target target) {
  Context context{program,
                  target,
                  find_abilities(program).runs_threads,
                  Representation(program),
                  count_uses(program),
                  ir::Table<FunctionId, bool>(program.functions.size()),
                  {}};
  context.code.procedures.resize(program.functions.size());
  std::vector<FunctionLowering> functions;
  functions.reserve(program.live.size());
  for (const FunctionId function : program.live) {
    context.blames_caller[function] = may_blame_caller(program, function);
    functions.emplace_back(context, function).declare();
  }
  for (FunctionLowering& function : functions) function.define();
  defer_polls(context.code);
  context.code.unboxed = std::move(context.representation.unboxed);
  return std::move(context.code);
}

}  // namespace jird::vm
