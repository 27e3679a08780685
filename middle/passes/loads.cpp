// Reuses what was last read from a field or put in it, so that a test or a check of one read holds
// for the next. A kind of field that the program never stores into keeps its value across calls.
#include <algorithm>
#include <array>
#include <bitset>
#include <map>
#include <optional>
#include <utility>

#include "middle/analysis.h"
#include "middle/graph.h"
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"
#include "middle/prim_effects.h"

namespace jird::ir {
namespace {

// A store reaches only fields of its own kind. Slots are told apart by their positions.
enum Kind : uint8_t { kCar, kCdr, kElement, kFirstSlot, kKinds = 16 };
using Kinds = std::bitset<kKinds>;
constexpr Kinds kContainers((1U << kFirstSlot) - 1);

struct Field {
  size_t kind;
  ValueId object;
  ValueId position = {};

  auto operator<=>(const Field&) const = default;
};

size_t kind_of_slot(int64_t position) { return kFirstSlot + position % (kKinds - kFirstSlot); }

// The field that an instruction reads or writes.
std::optional<Field> field_of(const Program& program, const Inst& inst) {
  switch (inst.prim) {
    case PrimId::car:
    case PrimId::set_car:
      return Field{kCar, inst.args[0]};
    case PrimId::cdr:
    case PrimId::set_cdr:
      return Field{kCdr, inst.args[0]};
    case PrimId::vector_ref:
    case PrimId::vector_set:
      return Field{kElement, inst.args[0], inst.args[1]};
    case PrimId::record_ref:
    case PrimId::record_set: {
      const auto type = program.constant_value(inst.args[1]);
      const auto position = program.constant_value(inst.args[2]);
      // The runtime itself writes to exceptions.
      if (!type || !position || has_flag(*type, TypeFlag::StackTrace)) return std::nullopt;
      return Field{kind_of_slot(jird_fixnum_value(*position)), inst.args[0], inst.args[2]};
    }
    default:
      return std::nullopt;
  }
}

Kinds changed_by(const Program& program, const Inst& inst) {
  if (inst.op != Op::Prim || !prim_info(inst.prim).has(prim_flags::Writes) || inst.builds_list)
    return {};
  if (const auto field = field_of(program, inst)) return Kinds().set(field->kind);
  if (writes_slot(inst.prim) || inst.prim == PrimId::instance_set) return ~kContainers;
  if (inst.prim == PrimId::vector_fill || inst.prim == PrimId::vector_copy_into)
    return Kinds().set(kElement);
  return handling_of(inst.prim) == Handling::Changes ? kContainers : Kinds();
}

class LoadForwarder {
 public:
  explicit LoadForwarder(Program& program)
      : program_(program),
        runs_threads_(find_abilities(program).runs_threads),
        is_checked_(program.insts.size()) {
    if (program.is_open) changing_.set();
    for_each_block(program, [&](FunctionId, const Block& block) {
      for (const ValueId id : block.insts) {
        changing_ |= changed_by(program, program[id]);
        if (program[id].is_check()) is_checked_[program[id].args[0]] = true;
      }
      const Exit& exit = block.exit;
      if (exit.kind == ExitKind::CallControl && handling_of(exit.control) == Handling::Changes)
        changing_ |= kContainers;
    });
  }

  void visit(const FlowGraph& graph, uint32_t at, std::array<uint32_t, kKinds + 1> times = {}) {
    const size_t trail_size = trail_.size();
    times_ = times;
    const std::vector<uint32_t>& sources = graph.predecessors[at];
    if (sources.size() != 1 || program_[graph.blocks[sources[0]]].exit.is_call()) {
      forget(changing_);
      times_[kLastCall] = clock_;
    }
    for (const ValueId id : program_[graph.blocks[at]].insts) visit(id);
    times = times_;
    for (const uint32_t next : graph.dominated[at]) visit(graph, next, times);
    for (; trail_.size() > trail_size; trail_.pop_back()) {
      const auto& [field, earlier] = trail_.back();
      contents_[field] = earlier;
    }
  }

 private:
  static constexpr size_t kLastCall = kKinds;  // or join, since some path to that may have one

  struct Content {
    ValueId value;
    uint32_t time = 0;
  };

  void forget(Kinds kinds) {
    ++clock_;
    for (size_t kind = 0; kind < kKinds; ++kind) {
      if (kinds[kind]) times_[kind] = clock_;
    }
  }

  void remember(const Field& field, ValueId value) {
    trail_.emplace_back(field, std::exchange(contents_[field], {value, clock_}));
  }

  void visit_constructor(ValueId id) {
    const Inst inst = program_[id];
    if (inst.prim == PrimId::cons) {
      remember({kCar, id}, inst.args[0]);
      if (!inst.builds_list) remember({kCdr, id}, inst.args[1]);
    }
    for (int64_t i = 0; inst.prim == PrimId::record && i + 1 < std::ssize(inst.args); ++i) {
      remember({kind_of_slot(i), id, program_.constant(jird_fixnum(i))}, inst.args[i + 1]);
    }
  }

  void visit(ValueId id) {
    program_.resolve(program_[id].args);
    const Inst& inst = program_[id];
    if (inst.op != Op::Prim) return;
    const Prim& prim = prim_info(inst.prim);
    if (prim.has(prim_flags::Constructs)) return visit_constructor(id);
    const std::optional<Field> field = field_of(program_, inst);
    if (prim.has(prim_flags::Writes)) {
      // It may take a lock.
      forget(runs_threads_ && !field ? changing_ : changed_by(program_, inst));
      if (field && !inst.builds_list) remember(*field, inst.args.back());
      return;
    }
    if (!field) return;
    const Content known = contents_[*field];
    // Keeping a value in the frame costs as much as reading it again, unless it saves a check.
    const bool is_cheaper = known.time >= times_[kLastCall] || is_checked_[id];
    if (known.value && known.time >= times_[field->kind] && is_cheaper) {
      program_.replace(id, known.value);
    } else {
      remember(*field, id);
    }
  }

  Program& program_;
  const bool runs_threads_;
  Table<ValueId, bool> is_checked_;
  Kinds changing_;
  uint32_t clock_ = 0;
  std::array<uint32_t, kKinds + 1> times_ = {};  // of the last store of each kind
  std::map<Field, Content> contents_;
  std::vector<std::pair<Field, Content>> trail_;
};

}  // namespace

void forward_loads(Program& program) {
  LoadForwarder forwarder(program);
  for (const FunctionId function : program.live) forwarder.visit(FlowGraph(program, function), 0);
  program.refresh();
}

}  // namespace jird::ir
