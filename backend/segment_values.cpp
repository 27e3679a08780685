#include "backend/segment_values.h"

namespace jird::vm {

SegmentValues::SegmentValues(const ir::Program& program, const Layout& layout,
                             const Residents& residents, uint32_t resident_count)
    : program_(program), residents_(residents), resident_count_(resident_count) {
  for (const Placement& place : layout.places) given_.emplace(place.value, place.location);
}

std::optional<uint32_t> SegmentValues::slot_of(ValueId value) const {
  if (const auto given = given_.find(value); given != given_.end()) {
    const Location location = given->second;
    return location.kind == Location::Kind::Slot ? std::optional(location.index) : std::nullopt;
  }
  const std::optional<uint32_t> slot = residents_.slot_of(value);
  return slot && *slot < resident_count_ ? slot : std::nullopt;
}

void SegmentValues::load(ValueId value, Block& block) {
  const std::optional<uint32_t> slot = slot_of(value);
  if (!slot || !loaded_.insert(value).second) return;
  load_trail_.push_back(value);
  block.steps.push_back({.value = value, .slot = slot});
}

void SegmentValues::forget_since(Mark mark) {
  for (; load_trail_.size() > mark.loads; load_trail_.pop_back()) loaded_.erase(load_trail_.back());
  newcomers_.resize(mark.newcomers);
}

// A primitive that checks for itself does so on its slow path, where it costs nothing.
void SegmentValues::absorb_checks(const ir::Inst& inst, Step& step, Block& block) const {
  const Prim& prim = prim_info(inst.prim);
  if (!prim.has(prim_flags::SelfChecks) || inst.args.size() > 2) return;
  for (size_t before = block.steps.size(), next = inst.args.size(); before-- > 0;) {
    if (block.steps[before].slot) continue;
    const ir::Inst& check = program_[block.steps[before].value];
    if (check.op != ir::Op::CheckType || check.origin.span.begin != inst.origin.span.begin) return;
    while (next > 0 && inst.args[next - 1] != check.args[0]) --next;
    if (next == 0 || check.tested != prim.params[next - 1]) return;
    --next;
    if (inst.args.front() == check.args[0]) step.arg_types[0] |= check.arg_types[0];
    if (inst.args.back() == check.args[0]) step.arg_types[1] |= check.arg_types[0];
    block.steps.erase(block.steps.begin() + static_cast<ptrdiff_t>(before));
  }
}

void SegmentValues::add_steps(const ir::Block& source, Block& block) {
  const std::vector<ValueId>& insts = source.insts;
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
    if (!inst.args.empty()) {
      const ValueId last = inst.args.back();
      step.last_arg_is_local = !program_[last].floats && !given_.contains(last) && !slot_of(last);
    }
    if (inst.op == ir::Op::Prim) absorb_checks(inst, step, block);
    block.steps.push_back(step);
  }
  for (const std::vector<ValueId>* defined : {&source.params, &insts}) {
    for (const ValueId value : *defined) {
      if (residents_.slot_of(value)) newcomers_.push_back(value);
    }
  }
}

}  // namespace jird::vm
