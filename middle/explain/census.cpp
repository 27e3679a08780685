#include "middle/explain/census.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "middle/explain/wording.h"
#include "middle/flow/wording.h"
#include "middle/graph.h"
#include "middle/hierarchy.h"
#include "middle/passes/views.h"
#include "runtime/text/string.h"

namespace jird::ir {
namespace {

using Role = Row::Role;

// Beside `Op::Test`.
constexpr auto kTypePredicates = std::to_array<std::string_view>(
    {"%record?", "%has-type?", "%numvector?", "list?", "integer?", "rational?"});

bool is_named(const Inst& inst, std::string_view name) {
  return inst.op == Op::Prim && prim_info(inst.prim).name == name;
}

bool is_type_test(const Inst& inst) {
  if (inst.op == Op::Test) return inst.tested != types::False && inst.tested != types::Undefined;
  return inst.op == Op::Prim && std::ranges::count(kTypePredicates, prim_info(inst.prim).name) != 0;
}

bool may_overflow(const Inst& inst) {
  return inst.is_prim(PrimId::add) || inst.is_prim(PrimId::subtract) ||
         inst.is_prim(PrimId::multiply);
}

class Census {
 public:
  Census(Program& program, const Subject& subject, std::vector<Row>& rows, FunctionId function)
      : program_(program),
        subject_(subject),
        rows_(rows),
        function_(function),
        graph_(program, function) {}

  void take() {
    // Contracts go first, since their tests are not the program's.
    for (uint32_t at = 0; at < graph_.size(); ++at) {
      for (const ValueId id : program_[graph_.blocks[at]].insts) {
        places_[id] = at;
        if (is_named(program_[id], "%violation") || is_named(program_[id], "%fail-element")) {
          add_contract(id, at);
        }
      }
      for (const ValueId param : program_[graph_.blocks[at]].params) places_[param] = at;
    }
    const bool is_predicate = is_type_predicate();
    for (const BlockId block : graph_.blocks) {
      for (const ValueId id : program_[block].insts) {
        if (program_[id].origin.check == 0) add_inst(id, is_predicate);
      }
      Exit& exit = program_[block].exit;
      if (exit.kind == ExitKind::Call && exit.origin.check == 0) add_call(exit);
    }
  }

 private:
  std::optional<size_t> parameter_of(ValueId value) {
    const Function& function = program_[function_];
    const std::vector<ValueId>& params = program_.params(function_);
    const auto param = std::ranges::find(params, value);
    const bool is_argument = param != params.end() && program_[function.value].floats &&
                             !(function.has_rest && value == params.back());
    return is_argument ? std::optional<size_t>(param - params.begin()) : std::nullopt;
  }

  Row& add(Origin& origin, Row row, ValueId operand = {}) {
    const Function& function = program_[function_];
    // What a macro of another file makes is shown at the procedure that it is in.
    const bool is_foreign = origin.span && !subject_.contains(origin.span);
    row.span =
        is_foreign && subject_.contains(function.origin.span) ? function.origin.span : origin.span;
    row.is_listed = subject_.contains(row.span);
    // Interface files keep no claims, so elsewhere all of an entry counts.
    row.is_entry = row.is_listed ? subject_.is_in_entry(origin.span) : function.is_entry;
    row.function = function_;
    if (row.is_listed) row.procedure = subject_.procedure_at(function, row.span);
    if (operand) {
      if (program_[operand].op != Op::Constant)
        row.operand = subject_.name_of(operand, origin.span);
      row.parameter = parameter_of(operand);
    }
    origin.check = static_cast<uint32_t>(rows_.size());
    return rows_.emplace_back(std::move(row));
  }

  void add_check(ValueId id, CheckKind kind, Expectation expected) {
    Inst& inst = program_[id];
    add(inst.origin,
        {.kind = kind,
         .expectation = std::move(expected.text),
         .annotation = std::move(expected.annotation)},
        inst.args[is_named(inst, "%numvector?") ? 1 : 0]);
  }

  void add_contract(ValueId failure, uint32_t at) {
    Inst& inst = program_[failure];
    Row& row = add(inst.origin, {.role = Role::Contract}, inst.args[1]);
    if (const auto message = program_.constant_value(inst.args[0]); is_named(inst, "%violation")) {
      if (message) describe_contract(string_to_utf8(*message), row);
    } else {
      const bool has_index = program_.params(function_).size() > 1;
      row.kind = has_index ? CheckKind::Bounds : CheckKind::Type;
      row.expectation = has_index ? "has the element" : "is a numeric vector";
    }
    if (graph_.predecessors[at].size() != 1) return;
    const Exit& guard = exit_of(graph_.predecessors[at][0]);
    if (guard.kind == ExitKind::Branch) claim(guard.args[0], inst.origin);
  }

  Exit& exit_of(uint32_t at) { return program_[graph_.blocks[at]].exit; }

  // Makes the tests and the call that compute a condition part of a contract.
  void claim(ValueId condition, const Origin& contract) {
    const auto take = [&](Origin& origin) {
      if (origin.span.begin == contract.span.begin && origin.check == 0)
        origin.check = contract.check;
    };
    const auto place = places_.find(condition);
    if (place == places_.end()) return;
    const uint32_t block = place->second;
    places_.erase(place);
    if (program_[condition].op != Op::Param) {
      if (is_type_test(program_[condition])) take(program_[condition].origin);
      return;
    }
    for (const uint32_t source : graph_.predecessors[block]) {
      Exit& exit = exit_of(source);
      if (exit.kind == ExitKind::Call) take(exit.origin);
      if (exit.kind == ExitKind::Jump) claim(exit.args[0], contract);
    }
  }

  // Whether this is library or generated code that the program calls to test a type.
  [[nodiscard]] bool is_type_predicate() const {
    if (!program_[function_].name.ends_with('?') || program_.params(function_).size() != 1)
      return false;
    return std::ranges::none_of(graph_.blocks, [&](BlockId block) {
      return std::ranges::any_of(program_[block].insts,
                                 [&](ValueId id) { return program_[id].is_check(); });
    });
  }

  void add_test(ValueId id, bool is_predicate) {
    Inst& inst = program_[id];
    if (inst.origin.span) return add_check(id, CheckKind::Test, expectation_of(program_, inst));
    if (!is_predicate) return;
    if (predicate_row_ == 0) {
      add_check(id, CheckKind::Test, expectation_of(program_, inst));
      predicate_row_ = inst.origin.check;
    } else {
      rows_[predicate_row_].expectation = "passes " + program_[function_].name;
      inst.origin.check = predicate_row_;
    }
  }

  void add_type_check(ValueId id) {
    Inst& check = program_[id];
    const Inst& operand = program_[check.args[0]];
    // A fixnum operation finds its overflow by checking its result.
    if (may_overflow(operand) && check.tested == types::Fixnum && operand.origin.span &&
        operand.origin.span.begin == check.origin.span.begin) {
      return;
    }
    const bool is_plain =
        operand.floats && check.op == Op::CheckType &&
        is_subtype(Type::of_floating(program_, check.args[0]), Type::of(check.tested));
    if (is_plain || is_lookup(operand)) return;
    add_check(id, CheckKind::Type, expectation_of(program_, check));
  }

  static bool is_lookup(const Inst& inst) {
    return inst.is_prim(PrimId::method) || is_view_method(inst);
  }

  void add_inst(ValueId id, bool is_predicate) {
    Inst& inst = program_[id];
    if (inst.op == Op::CheckType || inst.op == Op::CheckRecord) {
      add_type_check(id);
    } else if (inst.op == Op::CheckIndex) {
      add_check(id, CheckKind::Bounds, {"is a valid index"});
    } else if (is_cast(inst)) {
      add_check(id, CheckKind::Cast, expectation_of(program_, inst));
    } else if (is_type_test(inst)) {
      add_test(id, is_predicate);
    } else if (may_overflow(inst)) {
      Row& row =
          add(inst.origin,
              {.kind = CheckKind::Overflow, .expectation = "fits a fixnum", .prim = inst.prim});
      row.operand = subject_.name_of(id, inst.origin.span);
    } else if (inst.op == Op::Prim && !prim_info(inst.prim).specials.empty()) {
      add(inst.origin, {.role = Role::Operation, .prim = inst.prim});
    }
  }

  void add_call(Exit& call) {
    const size_t count = call.args.size() - 1;
    const Inst& callee = program_[call.args[0]];
    const ValueId clause = clause_for(program_, callee, count);
    Row& row = add(call.origin,
                   {.role = clause ? Role::Call : Role::Check,
                    .kind = CheckKind::Arity,
                    .expectation = "takes " + counted(count, "argument")},
                   call.args[0]);
    if (clause) row.target = program_[clause].function;
    if (is_lookup(callee)) row.operand = "the method";
    for (const ValueId arg : std::span(call.args).subspan(1)) {
      row.arguments.push_back(row.is_listed ? subject_.name_of(arg, call.origin.span) : "");
      row.forwarded.push_back(parameter_of(arg));
    }
  }

  Program& program_;
  const Subject& subject_;
  std::vector<Row>& rows_;
  const FunctionId function_;
  const FlowGraph graph_;
  std::unordered_map<ValueId, uint32_t> places_;  // the block of each value so far
  uint32_t predicate_row_ = 0;                    // all the tests of a predicate are one
};

}  // namespace

std::vector<Row> take_census(Program& program, const Subject& subject) {
  std::vector<Row> rows(1);
  for (const FunctionId function : program.live) Census(program, subject, rows, function).take();
  return rows;
}

}  // namespace jird::ir
