// A flat closure holds what the procedures inside it need too. So if the innermost of a deep nest
// uses a value from each level, their closures take quadratic space.
//
// This hands such values down in a chain of *packs* instead. Each is a vector that is made beside
// a function of the nest: the pack of the function around it, and values which that one defines.
#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "middle/analysis.h"
#include "middle/passes/copier.h"
#include "middle/passes/passes.h"
#include "runtime/ranges.h"

namespace jird::ir {
namespace {

// A function reads packs if it lies so deep, and uses so many outer values.
constexpr size_t kLeastDepth = 32;
constexpr size_t kLeastOuterValues = 32;
// Each reader walks the chain, and all together take this many steps for each function.
constexpr size_t kStepsPerFunction = 8;

class NestPacker {
 public:
  explicit NestPacker(Program& program)
      : program_(program),
        owners_(find_owners(program)),
        depths_(find_depths(program, owners_)),
        steps_left_(kStepsPerFunction * program.live.size()) {}

  void run() {
    for (const FunctionId function : program_.live) {
      if (depths_[function] >= kLeastDepth) read_from_packs(function);
    }
    if (!packs_.empty()) for_each_block(program_, [&](FunctionId, Block& block) { place(block); });
  }

 private:
  struct Pack {
    ValueId vector;
    std::unordered_map<ValueId, size_t> positions;
  };

  [[nodiscard]] FunctionId outer_of(FunctionId function) const {
    return owners_[program_[function].value];
  }

  ValueId add_prim(PrimId prim, std::vector<ValueId> args, TypeBits type) {
    return program_.insts.add(
        {.op = Op::Prim, .args = std::move(args), .prim = prim, .type = type});
  }

  Pack& pack_beside(FunctionId function) {
    Pack& pack = packs_[function];
    if (!pack.vector)
      pack.vector = add_prim(PrimId::vector, {program_.constant(JIRD_FALSE)}, types::Vector);
    return pack;
  }

  size_t put(Pack& pack, ValueId value) {
    std::vector<ValueId>& items = program_[pack.vector].args;
    const auto [position, is_new] = pack.positions.try_emplace(value, items.size());
    if (is_new) items.push_back(value);
    return position->second;
  }

  // The nearest first. Procedures are left out, to stay in sight of their calls.
  [[nodiscard]] std::vector<ValueId> find_outer_values(FunctionId function) const {
    std::vector<ValueId> values;
    for (const BlockId block : program_[function].blocks) {
      for_each_use(program_, program_[block], [&](ValueId used) {
        if (owners_[used] && owners_[used] != function && !program_[used].makes_procedure())
          values.push_back(used);
      });
    }
    sort_unique(values);
    std::ranges::sort(values, std::greater(),
                      [&](ValueId value) { return std::pair(depths_[owners_[value]], value); });
    return values;
  }

  void read_from_packs(FunctionId function) {
    const std::vector<ValueId> values = find_outer_values(function);
    if (values.size() < kLeastOuterValues) return;
    const size_t steps = depths_[function] - depths_[owners_[values.back()]];
    if (steps > steps_left_) return;
    steps_left_ -= steps;

    std::vector<ValueId> reads;
    const auto read = [&](ValueId pack, size_t position, TypeBits type) {
      const ValueId index = program_.constant(jird_fixnum(static_cast<int64_t>(position)));
      return reads.emplace_back(add_prim(PrimId::vector_ref, {pack, index}, type));
    };
    Renaming copies;
    FunctionId level = function;
    ValueId pack = pack_beside(level).vector;
    for (const ValueId value : values) {
      for (; outer_of(level) != owners_[value]; level = outer_of(level)) {
        const ValueId link = pack_beside(outer_of(level)).vector;
        program_[pack_beside(level).vector].args[0] = link;
        pack = read(pack, 0, types::Vector);
      }
      copies[value] = read(pack, put(pack_beside(level), value), program_[value].type);
    }

    for (const BlockId block : program_[function].blocks) rename_uses(program_, block, copies);
    std::vector<ValueId>& insts = program_[program_[function].entry].insts;
    insts.insert(insts.begin(), reads.begin(), reads.end());
  }

  // A pack goes before the whole run of procedures that has its function.
  void place(Block& block) const {
    std::vector<ValueId> run;
    for (const ValueId id : std::exchange(block.insts, {})) {
      if (!program_[id].makes_procedure()) {
        block.insts.insert(block.insts.end(), run.begin(), run.end());
        block.insts.push_back(id);
        run.clear();
        continue;
      }
      run.push_back(id);
      if (const auto pack = packs_.find(program_[id].function); pack != packs_.end())
        block.insts.push_back(pack->second.vector);
    }
    block.insts.insert(block.insts.end(), run.begin(), run.end());
  }

  Program& program_;
  const Table<ValueId, FunctionId> owners_;
  const Table<FunctionId, uint32_t> depths_;
  size_t steps_left_;
  std::unordered_map<FunctionId, Pack> packs_;
};

}  // namespace

void pack_deep_nests(Program& program) {
  if (program.live.size() > kLeastDepth) NestPacker(program).run();
}

}  // namespace jird::ir
