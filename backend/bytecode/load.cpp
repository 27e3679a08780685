// The bytecode for the ways into a segment, and for a whole program.
#include "backend/bytecode/load.h"

#include <algorithm>

#include "backend/bytecode/ending.h"
#include "backend/bytecode/steps.h"
#include "runtime/bytecode/handlers.h"
#include "runtime/ranges.h"

namespace jird::bytecode {
namespace {

using Entry = vm::Segment::Entry;

bool is_in_slot(const vm::Placement& place) {
  return place.location.kind == vm::Location::Kind::Slot;
}

void write_entry(Writer& out, ir::FunctionId id) {
  const ir::Function& function = out.program[id];
  const vm::Procedure& procedure = out.code.procedures[id];
  std::vector<Cell> params;
  std::vector<Spill> saves;
  for (const vm::Placement& place : out.code.segments[procedure.body].layout.places) {
    params.push_back(out.home(place.value));
    if (is_in_slot(place)) saves.push_back({params.back(), place.location.index});
  }
  Cell self = function.takes_self ? params.back() : out.new_cell();
  if (function.takes_self) params.pop_back();

  out.bind(out.entry_of(id));
  out.emit(out.arity_site(id), self);
  if (procedure.first == procedure.body) {
    out.emit(params, out.label_of(procedure.body));
    return;
  }
  out.emit(required_count(out.program, id), function.has_rest, params);
  if (!saves.empty()) write_spills(out, saves, kSave, kSave);
  out.emit(kEnter[0], out.label_of(procedure.body));
}

class SegmentWriter {
 public:
  SegmentWriter(Writer& out, vm::SegmentId id)
      : out_(out), label_(out.label_of(id)), segment_(out.code.segments[id]) {}

  void write() {
    std::vector<Label> labels(segment_.blocks.size());
    for (Label& label : labels) label = out_.new_label();
    if (segment_.entry == Entry::Return) {
      write_return_point();
    } else {
      write_poll();
    }
    for (size_t at = 0; at < labels.size(); ++at) {
      const vm::Block& block = segment_.blocks[at];
      out_.bind(labels[at]);
      out_.start_block(segment_);
      std::vector<Spill> loads;
      add_loads(block, loads);
      if (!loads.empty()) write_spills(out_, loads, kLoad, kLoad);
      const vm::Ending& ending = block.ending;
      if (ending.kind == vm::Ending::Kind::Branch) {
        write_steps(out_, block, Targets{labels[ending.block], labels[ending.otherwise]});
        continue;
      }
      coalesce(out_, block);
      write_steps(out_, block, std::nullopt);
      out_.probe_ending(ending);
      write_ending(out_, block, labels, at);
    }
  }

 private:
  void add_loads(const vm::Block& block, std::vector<Spill>& loads) {
    for (const vm::Step& step : block.steps) {
      if (step.slot && std::ranges::count(loaded_, *step.slot, &Spill::slot) == 0) {
        loads.push_back({out_.home(step.value), *step.slot});
      }
    }
  }

  // The frame has the segment's slots, then `extra` ones, the handle, and the descriptor. The
  // operands of its code come next.
  void write_descriptor(Label label, jird_code* code, std::span<const vm::Placement> extra) {
    vm::SlotMask traced = segment_.layout.traced;
    for (const vm::Placement& place : reversed(extra)) traced.set(traced.size(), !place.unboxed);
    traced.set(traced.size(), true);
    const Label operands = out_.new_label();
    out_.emit(operands);
    out_.bind(label);
    out_.emit(code, segment_.origin.span ? out_.site(segment_.origin) : nullptr, traced.size() + 1,
              traced.words());
    out_.bind(operands);
  }

  // It also loads the first few values that the segment's blocks will want.
  void write_return_point() {
    const vm::Placement& result = segment_.layout.places.back();
    for (const vm::Block& block : segment_.blocks) {
      if (result.unboxed || loaded_.size() == kBatch) break;
      std::vector<Spill> loads;
      add_loads(block, loads);
      loads.resize(std::min(loads.size(), kBatch - loaded_.size()));
      loaded_.insert(loaded_.end(), loads.begin(), loads.end());
    }
    write_descriptor(label_, result.unboxed ? resume_with_double : kResume[loaded_.size()], {});
    out_.emit(frame_size(segment_), out_.home(result.value));
    for (const Spill& load : loaded_) out_.emit(load.cell, load.slot);
  }

  void write_poll() {
    std::vector<vm::Placement> registers;
    std::ranges::remove_copy_if(segment_.layout.places, std::back_inserter(registers), is_in_slot);
    const Label descriptor = out_.new_label();
    write_descriptor(descriptor, resume_after_poll, registers);
    out_.emit(out_.handle(), registers.size());
    for (const vm::Placement& place : registers) out_.emit(out_.home(place.value));
    out_.emit(label_, descriptor);
    out_.bind(label_);
  }

  Writer& out_;
  Label label_;
  const vm::Segment& segment_;
  std::vector<Spill> loaded_;  // on the way in
};

}  // namespace

Value load(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
           const ir::Table<ir::GlobalId, Value*>& shared_slots) {
  Writer out(program, code, sources, shared_slots);
  for (const ir::FunctionId function : program.live) {
    if (out.has_entry(function)) write_entry(out, function);
    const vm::Procedure& procedure = code.procedures[function];
    for (vm::SegmentId id = procedure.body; id != procedure.end; ++id.index) {
      SegmentWriter(out, id).write();
    }
  }
  Cell main = out.constant_closure(program.main);
  out.finish();
  return *main;
}

}  // namespace jird::bytecode
