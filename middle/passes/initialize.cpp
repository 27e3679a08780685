// A constructor method fills an instance that was made blank. This makes the instance later, from
// the values that were stored, so that the blanks leave no trace in the types of its slots.
#include <algorithm>
#include <optional>
#include <utility>

#include "middle/analysis.h"
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

// How far the search for the next store goes, in instructions.
constexpr size_t kMaxDistance = 64;

class Initializer {
 public:
  Initializer(Program& program, BlockId block, size_t position)
      : program_(program), record_(program[block].insts[position]), home_{block, position} {}

  // Returns whether it took in a store.
  bool run() {
    bool has_moved = false;
    while (const std::optional<Place> use = find_next_use()) {
      ValueId& store = program_[use->block].insts[use->position];
      const std::optional<size_t> slot = stored_slot(program_[store]);
      if (!slot) break;
      program_[record_].args[1 + *slot] = program_[store].args.back();
      const ValueId unspecified = program_.constant(JIRD_VOID);
      program_.replace(store, unspecified);
      std::swap(store, program_[home_.block].insts[home_.position]);
      home_ = *use;
      has_moved = true;
    }
    return has_moved;
  }

 private:
  struct Place {
    BlockId block;
    size_t position;
  };

  [[nodiscard]] std::optional<size_t> stored_slot(const Inst& store) const {
    const bool names_type = store.is_prim(PrimId::record_set) || store.is_prim(PrimId::mixin_set);
    if (!names_type && !store.is_prim(PrimId::instance_set)) return std::nullopt;
    const Inst& record = program_[record_];
    if (store.args[0] != record_ || store.args.back() == record_ ||
        (names_type && !has_base(program_, record.args[0], store.args[1]))) {
      return std::nullopt;
    }
    const auto position = program_.constant_value(store.args[names_type ? 2 : 1]);
    if (!position) return std::nullopt;
    const auto slot = static_cast<size_t>(jird_fixnum_value(*position));
    return slot < record.args.size() - 1 ? std::optional(slot) : std::nullopt;
  }

  [[nodiscard]] bool fails_without_record(BlockId id) const {
    bool uses = false;
    for_each_use(program_, program_[id], [&](ValueId used) { uses |= used == record_; });
    return program_[id].exit.kind == ExitKind::Unreachable && !uses && !makes_closure(id);
  }
  // A closure may capture the record without naming it.
  [[nodiscard]] bool makes_closure(BlockId id) const {
    return std::ranges::any_of(program_[id].insts,
                               [&](ValueId inst) { return program_[inst].makes_procedure(); });
  }

  // It goes past a branch whose other side only fails, as that of a contract does.
  [[nodiscard]] std::optional<Place> find_next_use() const {
    Place place{home_.block, home_.position + 1};
    for (size_t distance = 0; distance < kMaxDistance; ++distance) {
      const Block& block = program_[place.block];
      if (place.position < block.insts.size()) {
        const Inst& inst = program_[block.insts[place.position]];
        const bool is_gone = program_.is_replaced(block.insts[place.position]);
        if (inst.makes_procedure()) return std::nullopt;
        if (!is_gone && std::ranges::count(inst.args, record_) != 0) return place;
        ++place.position;
        continue;
      }
      const Exit& exit = block.exit;
      if (exit.kind != ExitKind::Branch || exit.args[0] == record_) return std::nullopt;
      const bool takes_target = fails_without_record(exit.otherwise);
      if (!takes_target && !fails_without_record(exit.target)) return std::nullopt;
      place = {takes_target ? exit.target : exit.otherwise, 0};
    }
    return std::nullopt;
  }

  Program& program_;
  ValueId record_;
  Place home_;
};

}  // namespace

void initialize_records(Program& program) {
  bool has_changed = false;
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      for (size_t i = 0; i < program[block].insts.size(); ++i) {
        if (!program[program[block].insts[i]].is_prim(PrimId::record)) continue;
        has_changed |= Initializer(program, block, i).run();
      }
    }
  }
  if (has_changed) program.refresh();
}

}  // namespace jird::ir
