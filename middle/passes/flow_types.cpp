// Infers a type for every value of the program, and uses it to remove checks, fold tests and pick
// specialized primitives.
//
// Within a function, a walk down the dominator tree narrows values by the checks and tests above
// them. Between functions, types flow through slots that only grow: parameters, results, globals,
// cells and record fields. A function is walked again whenever a slot that it read has grown.
#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "middle/analysis.h"
#include "middle/graph.h"
#include "middle/hierarchy.h"
#include "middle/passes/passes.h"
#include "middle/passes/path_facts.h"

namespace jird::ir {
namespace {

// After this many walks a function assumes nothing of its inputs, which bounds the work on it.
constexpr uint32_t kMaxWalks = 100;

struct Slot {
  Type type;
  std::vector<FunctionId> readers;  // since it last grew
};

class FlowTyper {
 public:
  explicit FlowTyper(Program& program)
      : program_(program),
        owners_(find_owners(program)),
        values_(program.insts.size()),
        facts_(program, [this](ValueId value) { return defined_type(value); }),
        globals_(program.globals.size()),
        reached_(program.blocks.size()),
        functions_(program.functions.size()) {}

  void run() {
    start();
    while (!queue_.empty()) {
      const FunctionId function = queue_.front();
      queue_.pop_front();
      functions_[function].is_queued = false;
      ++functions_[function].walks;
      walk(function);
    }
    rewriting_ = true;
    for (const FunctionId function : program_.live) {
      program_[function].result = functions_[function].result.type.atoms;
      if (reached_[program_[function].entry]) walk(function);
    }
    program_.refresh();
  }

 private:
  struct FunctionState {
    std::optional<FlowGraph> graph;
    Slot result;
    uint32_t walks = 0;
    bool is_queued = false;
  };

  void start() {
    const Table<FunctionId, bool> escaping = find_escaping(program_);
    for (const FunctionId function : program_.live) {
      facts_.study(functions_[function].graph.emplace(program_, function));
      if (!escaping[function]) continue;
      const std::vector<ValueId>& params = program_.params(function);
      for (const ValueId param : params) {
        const bool is_rest = program_[function].has_rest && param == params.back();
        values_[param].type = Type::of(is_rest ? types::List : types::Any);
      }
      reach_function(function);
    }
    for_each_block(program_, [&](FunctionId, const Block& block) {
      for (const ValueId id : block.insts) {
        if (program_[id].op != Op::CheckDefined) continue;
        const Inst& checked = program_[program_[id].args[0]];
        if (checked.op == Op::GlobalRef) globals_[checked.global].type = Type::of(types::Undefined);
      }
    });
  }

  // Slots.

  void enqueue(FunctionId function) {
    if (!std::exchange(functions_[function].is_queued, true)) queue_.push_back(function);
  }

  void reach_function(FunctionId function) {
    if (!reached_[program_[function].entry]) enqueue(function);
    reached_[program_[function].entry] = true;
  }

  [[nodiscard]] bool has_given_up() const { return functions_[current_].walks > kMaxWalks; }

  Type read(Slot& slot) {
    if (slot.readers.empty() || slot.readers.back() != current_) slot.readers.push_back(current_);
    return slot.type;
  }
  Type read_input(Slot& slot) { return has_given_up() ? Type::of(types::Any) : read(slot); }

  // A slot on a cycle must widen. Returns whether it grew.
  bool grow(Slot& slot, const Type& type, bool may_cycle) {
    const Type grown = may_cycle ? widen(slot.type, type) : join(slot.type, type);
    if (rewriting_ || grown == slot.type) return false;
    slot.type = grown;
    for (const FunctionId reader : std::exchange(slot.readers, {})) enqueue(reader);
    return true;
  }

  // Fields. A write that names no slot may reach any of its family's, and one to a record of an
  // unknown type any at all.

  void write_field(ValueId record_type, size_t position, const Type& value) {
    if (const auto type = program_.constant_value(record_type)) {
      grow(fields_[families_.slot(*type, position)], value, true);
    }
  }
  void write_any_field(const Type& record, const Type& value) {
    if (!record.overlaps(types::Record)) return;
    grow(record.record != 0 ? fields_[families_.family(record.record)] : all_fields_, value, true);
  }
  Type read_field(ValueId record_type, size_t position) {
    const auto type = program_.constant_value(record_type);
    // The runtime itself writes to exceptions.
    if (!type || program_.is_open || has_flag(*type, TypeFlag::StackTrace) ||
        !(program_.has_all_subclasses || has_flag(*type, TypeFlag::Final))) {
      return Type::of(types::Any);
    }
    return join(read_input(fields_[families_.slot(*type, position)]),
                join(read_input(fields_[families_.family(*type)]), read_input(all_fields_)));
  }
  [[nodiscard]] size_t accessed_position(const Inst& inst) const {
    return jird_fixnum_value(program_.constant_value(inst.args[2]).value_or(0));
  }

  Type defined_type(ValueId value) {
    return owners_[value] == current_ ? values_[value].type : read(values_[value]);
  }

  // Instructions.

  // Returns whether the check may pass.
  bool visit_check(ValueId id) {
    const Inst check = program_[id];
    const Type type = facts_.type_of(check.args[0]);
    const Type demanded = facts_.demanded_by(check);
    if (rewriting_ && facts_.always_passes(check))
      program_.replace(id, program_.constant(JIRD_VOID));
    facts_.assume_passed(check);
    if (rewriting_) return !meet(type, demanded).empty();
    // Ranges take several walks to settle, and the code after a loop should not wait for them.
    return type.empty() ||
           type.overlaps(check.op == Op::CheckIndex ? types::Fixnum : demanded.atoms);
  }

  static Type truth(bool may_hold, bool may_fail) {
    return Type::of((may_hold ? types::True : 0) | (may_fail ? types::False : 0));
  }

  Type type_of_prim(ValueId id, std::span<const Type> args) {
    const Inst& inst = program_[id];
    switch (inst.prim) {
      case PrimId::cell:
        grow(cells_[id], args[0], true);
        break;
      case PrimId::cell_set:
        grow(cells_[inst.args[0]], args[1], true);
        break;
      case PrimId::cell_ref:
        return read_input(cells_[inst.args[0]]);
      case PrimId::record: {
        for (size_t i = 1; i < args.size(); ++i) write_field(inst.args[0], i - 1, args[i]);
        Type made = Type::of_records(program_, inst.args[0]);
        made.is_direct = made.record != 0;
        return made;
      }
      case PrimId::record_set:
      case PrimId::mixin_set:
        write_field(inst.args[1], accessed_position(inst), args[3]);
        break;
      case PrimId::record_ref:
      case PrimId::mixin_ref:
        return read_field(inst.args[1], accessed_position(inst));
      case PrimId::new_instance:
        write_any_field(Type::of(types::Record), Type::of(types::False));
        break;
      case PrimId::instance_set:
        write_any_field(args[0], args[2]);
        break;
      case PrimId::record_p: {
        const Type records = Type::of_records(program_, inst.args[1]);
        return truth(!meet(args[0], records).empty(),
                     records.record == 0 || !is_subtype(args[0], records));
      }
      case PrimId::eq_p:
        return truth(args[0].overlaps(args[1].atoms), true);
      default:
        break;
    }
    return result_type(inst.prim, args);
  }

  Type type_of_inst(ValueId id, std::span<const Type> args) {
    const Inst& inst = program_[id];
    switch (inst.op) {
      case Op::Prim:
        return type_of_prim(id, args);
      case Op::Test:
        return truth(args[0].overlaps(inst.tested), !args[0].within(inst.tested));
      case Op::GlobalRef:
        if (program_.globals[inst.global].is_stored_outside) return Type::of(types::Any);
        return read_input(globals_[inst.global]);
      case Op::GlobalSet:
        grow(globals_[inst.global], args[0], true);
        return Type::of(types::Void);
      default:
        return Type::of(types::Procedure);
    }
  }

  // Records the type, and uses a constant wherever the value can be nothing else.
  void settle(ValueId id, const Type& type) {
    program_[id].type = type.atoms;
    if (has_effect(program_[id])) return;
    ValueId constant = type.only;
    if (type.atoms == types::Fixnum && type.range.low == type.range.high) {
      constant = program_.constant(jird_fixnum(type.range.low));
    }
    for (const Value value : {JIRD_FALSE, JIRD_TRUE, JIRD_NULL, JIRD_VOID}) {
      if (type.atoms == atom_of(value)) constant = program_.constant(value);
    }
    if (constant) program_.replace(id, constant);
  }

  // Puts a conversion in `before` for a fixnum that meets a flonum.
  void convert_operand(ValueId id, std::vector<Type>& args, std::vector<ValueId>& before) {
    for (size_t i = 0; i < 2 && args.size() == 2; ++i) {
      if (args[1 - i].atoms != types::Flonum || !converts_exactly(program_[id].prim, args[i]))
        continue;
      const ValueId operand = program_[id].args[i];
      ValueId converted;
      if (const auto constant = program_.constant_value(operand)) {
        converted = program_.constant(
            jird_flonum(program_.datums.vm(), static_cast<double>(jird_fixnum_value(*constant))));
      } else {
        converted = program_.insts.add(
            {.op = Op::Prim, .args = {operand}, .prim = PrimId::fx_inexact, .type = types::Flonum});
        before.push_back(converted);
      }
      program_[id].args[i] = converted;
      args[i] = Type::of(types::Flonum);
    }
  }

  void rewrite(ValueId id, std::vector<Type>& args, std::vector<ValueId>& before) {
    Type type = values_[id].type;
    if (program_[id].op == Op::Prim && !prim_info(program_[id].prim).has(prim_flags::Constructs)) {
      const auto relation = relation_of(program_[id].prim);
      if (relation && args[0].within(types::Integer)) {
        type = truth(!constrain(args[0], *relation, args[1]).empty(),
                     !constrain(args[0], relation->negated(), args[1]).empty());
        facts_.narrow(id, type);
      }
      convert_operand(id, args, before);
      program_[id].prim = specialize(program_[id].prim, args);
    }
    settle(id, type);
  }

  // Returns whether the block's exit may be reached.
  bool visit_insts(BlockId block) {
    std::vector<ValueId> kept;
    std::vector<Type> args;
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < program_[block].insts.size(); ++i) {
      const ValueId id = program_[block].insts[i];
      args.clear();
      for (const ValueId arg : program_[id].args) args.push_back(facts_.type_of(arg));
      if (program_[id].is_check()) {
        goes_on = visit_check(id);
      } else {
        grow(values_[id], type_of_inst(id, args), false);
        if (rewriting_) rewrite(id, args, kept);
        goes_on =
            program_[id].op != Op::Prim || prim_info(program_[id].prim).result != types::Never;
      }
      if (!rewriting_) continue;
      Inst& inst = program_[id];
      // The last argument of a store is the value, which decides whether it needs the barrier.
      if (!args.empty()) inst.arg_types = {args.front().atoms, args.back().atoms};
      kept.push_back(id);
    }
    if (rewriting_) program_[block].insts = std::move(kept);
    return goes_on;
  }

  // Exits.

  void pass_result(const Exit& call, const Type& result) {
    if (call.target) {
      grow(values_[program_[call.target].params[0]], result, false);
      reached_[call.target] = true;
    } else {
      grow(functions_[current_].result, result, true);
    }
  }

  // A call that cannot return needs no frame. But without frames, a recursion that lacks its base
  // case would spin for ever, and not run out of memory.
  bool may_recur_forever(FunctionId function) const {
    return std::ranges::any_of(program_[function].blocks, [&](BlockId block) {
      const FunctionId callee = known_callee(program_, program_[block].exit);
      return callee && functions_[callee].result.type.empty();
    });
  }

  void visit_call(Exit& exit) {
    const FunctionId callee = known_callee(program_, exit);
    if (!callee) {
      pass_result(exit, Type::of(raises(exit) ? types::Never : types::Any));
      return;
    }
    const std::vector<ValueId>& params = program_.params(callee);
    for (size_t i = 0; i < params.size(); ++i) {
      if (grow(values_[params[i]], facts_.type_of(exit.args[i + 1]), true)) enqueue(callee);
    }
    reach_function(callee);
    const Type result = read_input(functions_[callee].result);
    if (rewriting_ && result.empty() && !may_recur_forever(callee)) exit.target = {};
    pass_result(exit, result);
  }

  void visit_jump(const FlowGraph& graph, uint32_t at, const Exit& exit) {
    const uint32_t target = graph.successors[at][0];
    const bool goes_back = target <= at;
    bool grew = !reached_[exit.target];
    reached_[exit.target] = true;
    for (size_t i = 0; i < exit.args.size(); ++i) {
      const Type given = has_given_up() ? Type::of(types::Any) : facts_.type_of(exit.args[i]);
      grew |= grow(values_[program_[exit.target].params[i]], given, graph.is_loop_header(target));
    }
    if (grew && goes_back) enqueue(current_);
  }

  void visit_branch(Exit& exit) {
    const Type condition = facts_.type_of(exit.args[0]);
    const bool may_hold = !condition.within(types::False);
    const bool may_fail = condition.overlaps(types::False);
    if (may_hold) reached_[exit.target] = true;
    if (may_fail) reached_[exit.otherwise] = true;
    if (!rewriting_ || (may_hold && may_fail)) return;
    if (condition.empty()) {
      exit = {};
    } else {
      exit = {.kind = ExitKind::Jump, .target = may_hold ? exit.target : exit.otherwise};
    }
  }

  void visit_exit(const FlowGraph& graph, uint32_t at) {
    Exit& exit = program_[graph.blocks[at]].exit;
    if (exit.kind == ExitKind::Return)
      grow(functions_[current_].result, facts_.type_of(exit.args[0]), true);
    if (exit.kind == ExitKind::Jump) visit_jump(graph, at, exit);
    if (exit.kind == ExitKind::Branch) visit_branch(exit);
    if (exit.is_call()) visit_call(exit);
  }

  void visit_block(const FlowGraph& graph, uint32_t at) {
    const BlockId block = graph.blocks[at];
    if (!reached_[block]) return;
    const PathFacts::Mark outside = facts_.mark();
    if (graph.predecessors[at].size() == 1) {
      const Exit& into = program_[graph.blocks[graph.predecessors[at][0]]].exit;
      if (into.kind == ExitKind::Branch)
        facts_.assume_condition(into.args[0], into.target == block);
    }
    for (const ValueId param : program_[block].params) {
      if (rewriting_) settle(param, values_[param].type);
    }
    if (visit_insts(block)) {
      visit_exit(graph, at);
      for (const uint32_t next : graph.dominated[at]) visit_block(graph, next);
    } else if (rewriting_) {
      program_[block].exit = {};
    }
    facts_.forget_since(outside);
  }

  void walk(FunctionId function) {
    current_ = function;
    if (const auto& graph = functions_[function].graph) visit_block(*graph, 0);
  }

  Program& program_;
  const Table<ValueId, FunctionId> owners_;
  Table<ValueId, Slot> values_;
  PathFacts facts_;
  Table<GlobalId, Slot> globals_;
  std::map<ValueId, Slot> cells_;
  const Families families_{program_};
  std::map<uint32_t, Slot> fields_;  // by the numbers of `families_`
  Slot all_fields_;
  Table<BlockId, bool> reached_;
  Table<FunctionId, FunctionState> functions_;
  std::deque<FunctionId> queue_;

  FunctionId current_;
  bool rewriting_ = false;  // the types are final, and this walk changes the code
};

}  // namespace

void flow_types(Program& program) { FlowTyper(program).run(); }

}  // namespace jird::ir
