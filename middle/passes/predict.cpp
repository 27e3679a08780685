// Values that flow into each other or meet in arithmetic form classes, which are judged by the
// numbers of known type that they meet. All that is stored in vectors is one class, and likewise
// for pairs.
#include "middle/passes/predict.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "middle/analysis.h"
#include "middle/disjoint_sets.h"
#include "middle/passes/prim_types.h"
#include "middle/type.h"

#include "middle/hierarchy.h"

namespace jird::ir {
namespace {

// Somewhere that values are kept, other than in SSA values.
enum class Store : uint8_t { Vectors, Pairs, Calls, Result, Global, Field };

struct Evidence {
  size_t exact = 0;
  size_t flonum = 0;

  // Programs that compute with flonums count and store exact numbers too, but not the reverse.
  [[nodiscard]] Guess guess() const {
    if (8 * flonum >= exact) return Guess::Flonum;
    return 64 * flonum >= exact ? Guess::Unknown : Guess::Exact;
  }
};

class Guesser {
 public:
  explicit Guesser(const Program& program)
      : program_(program), numbers_(program.insts.size()), counters_(program.insts.size() + 1) {}

  Table<ValueId, Guess> run() {
    // Counters come first, so that they join nothing to the flonums that they scale.
    for_each_block(program_, [&](FunctionId, const Block& block) { find_counters(block); });
    const Table<FunctionId, bool> escaping = find_escaping(program_);
    for_each_block(program_, [&](FunctionId function, const Block& block) {
      for (const ValueId inst : block.insts) visit(inst);
      visit(function, block.exit);
    });
    for (const FunctionId function : program_.live) {
      if (!escaping[function]) continue;
      for (const ValueId param : program_.params(function)) flow(param, store(Store::Calls));
      numbers_.unite(store(Store::Result, function.index), store(Store::Calls));
    }

    std::unordered_map<uint32_t, Evidence> evidence;
    for (const uint32_t node : meets_exact_) ++evidence[numbers_.find(node)].exact;
    for (const uint32_t node : meets_flonum_) ++evidence[numbers_.find(node)].flonum;
    Table<ValueId, Guess> guesses(program_.insts.size());
    for (ValueId value{0}; value.index < guesses.size(); ++value.index) {
      const auto found = evidence.find(numbers_.find(value.index));
      if (found != evidence.end()) guesses[value] = found->second.guess();
      if (is_counter(value)) guesses[value] = Guess::Exact;
    }
    return guesses;
  }

 private:
  [[nodiscard]] uint32_t counter_mark() const { return program_.insts.size(); }
  bool is_counter(ValueId value) {
    return counters_.find(value.index) == counters_.find(counter_mark());
  }

  void count_with(ValueId value, uint32_t other) {
    if (!program_[value].floats) counters_.unite(value.index, other);
  }

  void find_counters(const Block& block) {
    for (const ValueId id : block.insts) {
      const Inst& inst = program_[id];
      const bool wants_integer = inst.op == Op::CheckIndex ||
                                 (inst.op == Op::CheckType && (inst.tested & types::Flonum) == 0);
      if (wants_integer) count_with(inst.args[0], counter_mark());
      if (inst.op != Op::Prim) continue;
      const PrimId prim = generic_of(inst.prim);
      if (prim == PrimId::cell_ref) count_with(id, inst.args[0].index);
      if (relation_of(prim) && !program_[inst.args[0]].floats && !program_[inst.args[1]].floats) {
        const bool meets_exact = std::ranges::any_of(
            inst.args, [&](ValueId arg) { return (program_[arg].type & types::Flonum) == 0; });
        count_with(inst.args[0], inst.args[1].index);
        if (meets_exact) count_with(inst.args[0], counter_mark());
      }
      if (prim == PrimId::quotient || prim == PrimId::remainder || prim == PrimId::modulo) {
        for (const ValueId value : {id, inst.args[0], inst.args[1]})
          count_with(value, counter_mark());
      }
      // What is converted, or taken apart as a complex number, is no flonum either.
      if (prim == PrimId::inexact || prim == PrimId::real_part || prim == PrimId::imag_part)
        count_with(inst.args[0], counter_mark());
    }
    const Exit& exit = block.exit;
    for (size_t i = 0; exit.kind == ExitKind::Jump && i < exit.args.size(); ++i) {
      const ValueId param = program_[exit.target].params[i];
      const Inst& step = program_[exit.args[i]];
      const bool is_step = step.is_prim(PrimId::add) || step.is_prim(PrimId::subtract);
      if (is_step && step.args[0] == param && program_[step.args[1]].type == types::Fixnum) {
        count_with(param, counter_mark());
        count_with(exit.args[i], counter_mark());
      }
    }
  }

  uint32_t store(Store kind, uint64_t key = 0) {
    const auto [place, is_new] = stores_.try_emplace({kind, key});
    return is_new ? place->second = numbers_.add() : place->second;
  }

  void flow(ValueId value, uint32_t node) {
    const TypeBits type = program_[value].type;
    if (type == types::Flonum) {
      meets_flonum_.push_back(node);
    } else if ((type & types::Flonum) == 0 || is_counter(value)) {
      if ((type & types::Fixnum) != 0) meets_exact_.push_back(node);
    } else {
      numbers_.unite(value.index, node);
    }
    if (const auto constant = program_.constant_value(value)) scan_constant(*constant);
  }

  void scan_constant(Value root) {
    for (std::vector<std::pair<Value, Store>> pending{{root, Store::Calls}}; !pending.empty();) {
      const auto [value, holder] = pending.back();
      pending.pop_back();
      if (jird_is_flonum(value) && value != root) meets_flonum_.push_back(store(holder));
      if (!jird_is_pointer(value) || !scanned_.insert(value).second) continue;
      if (jird_is_pair(value))
        pending.insert(pending.end(),
                       {{JIRD_CAR(value), Store::Pairs}, {JIRD_CDR(value), Store::Pairs}});
      for (size_t i = 0; jird_is_vector(value) && i < jird_vector_size(value); ++i) {
        pending.emplace_back(jird_vector_items(value)[i], Store::Vectors);
      }
    }
  }

  void flow_all(std::span<const ValueId> values, uint32_t node) {
    for (const ValueId value : values) flow(value, node);
  }

  uint32_t field(ValueId record_type, uint64_t index) {
    const auto type = program_.constant_value(record_type);
    return store(Store::Field, type ? families_.slot(*type, index)
                                    : uint64_t{record_type.index + 1} << 32 | index);
  }

  void visit_prim(ValueId id, const Inst& inst) {
    const auto accessed = [&] {
      return field(inst.args[1], program_.constant_value(inst.args[2]).value_or(0) >> 3);
    };
    switch (inst.prim) {
      case PrimId::car:
      case PrimId::cdr:
        return flow(id, store(Store::Pairs));
      case PrimId::cons:
        return flow_all(inst.args, store(Store::Pairs));
      case PrimId::set_car:
      case PrimId::set_cdr:
        return flow(inst.args[1], store(Store::Pairs));
      case PrimId::vector_ref:
        return flow(id, store(Store::Vectors));
      case PrimId::vector:
        return flow_all(inst.args, store(Store::Vectors));
      case PrimId::filled_vector:
      case PrimId::vector_set:
        return flow(inst.args.back(), store(Store::Vectors));
      case PrimId::list_to_vector:
      case PrimId::vector_to_list:
        return numbers_.unite(store(Store::Pairs), store(Store::Vectors));
      case PrimId::cell:
        return flow(inst.args[0], id.index);
      case PrimId::cell_ref:
        return flow(id, inst.args[0].index);
      case PrimId::cell_set:
        return flow(inst.args[1], inst.args[0].index);
      case PrimId::record_ref:
      case PrimId::mixin_ref:
        return flow(id, accessed());
      case PrimId::record_set:
      case PrimId::mixin_set:
        return flow(inst.args[3], accessed());
      case PrimId::record:
        for (size_t i = 1; i < inst.args.size(); ++i)
          flow(inst.args[i], field(inst.args[0], i - 1));
        return;
      default:
        if (is_generic_arithmetic(inst)) flow_all(inst.args, id.index);
        // What is passed to a square root or a sine is seldom exact.
        if (is_generic_arithmetic(inst) && prim_info(inst.prim).specials.size() == 1 &&
            inst.args.size() == 1)
          meets_flonum_.push_back(id.index);
    }
  }

  void visit(ValueId id) {
    const Inst& inst = program_[id];
    if (inst.op == Op::Prim) visit_prim(id, inst);
    if (inst.op == Op::GlobalRef) flow(id, store(Store::Global, inst.global.index));
    if (inst.op == Op::GlobalSet) flow(inst.args[0], store(Store::Global, inst.global.index));
  }

  void visit(FunctionId function, const Exit& exit) {
    const uint32_t result = store(Store::Result, function.index);
    const FunctionId callee = known_callee(program_, exit);
    if (exit.kind == ExitKind::Return) flow(exit.args[0], result);
    if (exit.kind == ExitKind::Jump || callee) {
      const std::vector<ValueId>& params =
          callee ? program_.params(callee) : program_[exit.target].params;
      for (size_t i = 0; i < params.size(); ++i) {
        if (!is_counter(params[i])) flow(exit.args[i + (callee ? 1 : 0)], params[i].index);
      }
    }
    if (!exit.is_call() || raises(exit)) return;
    if (!callee) flow_all(exit.args, store(Store::Calls));
    const uint32_t returned = callee ? store(Store::Result, callee.index) : store(Store::Calls);
    if (exit.target) {
      flow(program_[exit.target].params[0], returned);
    } else {
      numbers_.unite(returned, result);
    }
  }

  const Program& program_;
  const Families families_{program_};
  DisjointSets numbers_;
  DisjointSets counters_;
  std::map<std::pair<Store, uint64_t>, uint32_t> stores_;
  std::vector<uint32_t> meets_flonum_;
  std::vector<uint32_t> meets_exact_;
  std::unordered_set<Value> scanned_;
};

}  // namespace

bool is_generic_arithmetic(const Inst& inst) {
  return inst.op == Op::Prim &&
         std::ranges::any_of(prim_info(inst.prim).specials, [](PrimId special) {
           return prim_info(special).params[0] == types::Double;
         });
}

Table<ValueId, Guess> guess_numbers(const Program& program) { return Guesser(program).run(); }

}  // namespace jird::ir
