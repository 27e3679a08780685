#include "middle/explain/ledger.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "middle/explain/census.h"
#include "middle/explain/wording.h"
#include "middle/flow/verdict.h"
#include "middle/hierarchy.h"
#include "middle/passes/prim_types.h"

namespace jird::ir {
namespace {

using Role = Row::Role;
using Source = Finding::Source;

Type demanded_by(const ConstantClasses& classes, const Inst& check) {
  if (check.op == Op::CheckType || check.op == Op::Test) return Type::of(check.tested);
  if (check.op == Op::CheckRecord || check.is_prim(PrimId::record_p)) {
    return classes.instances_of(check.args[1]);
  }
  return {};
}

bool tests_overflow(const Inst& inst) {
  return inst.op == Op::Prim && generic_of(inst.prim) == inst.prim &&
         (inst.arg_types[0] & inst.arg_types[1] & types::Fixnum) != 0;
}

}  // namespace

Ledger::Ledger(Program& program, Subject subject)
    : program_(program), subject_(std::move(subject)) {
  program.on_value = [this](const ast::Node& node, ValueId value) {
    subject_.note_value(node, value);
  };
}

Ledger::~Ledger() {
  program_.on_value = nullptr;
  program_.on_inline = nullptr;
  program_.on_verdict = nullptr;
}

void Ledger::open() {
  rows_ = take_census(program_, subject_);
  for (const FunctionId function : program_.live) {
    for (const ValueId param : program_.params(function)) parameters_.insert(param);
  }
  for_each_block(program_, [&](FunctionId, const Block& block) {
    if (block.exit.is_call() && block.exit.target)
      results_.insert(program_[block.exit.target].params[0]);
  });
  program_.on_inline = [this](const Origin& call, std::span<const BlockId> copies) {
    adopt(call, copies);
  };
  program_.on_verdict = [this](const Verdict& verdict) { record(verdict); };
}

// What is copied from library code, or from an entry, is the caller's from then on.
void Ledger::adopt(const Origin& call, std::span<const BlockId> copies) {
  if (call.check == 0) return;
  if (rows_[call.check].role == Role::Call) rows_[call.check].was_copied = true;
  const bool is_part =
      rows_[call.check].role == Role::Contract || rows_[call.check].kind == CheckKind::Cast;
  std::unordered_map<uint32_t, uint32_t> adopted;
  const auto take = [&](Origin& origin) {
    if (origin.check == 0 || (rows_[origin.check].span && !rows_[origin.check].is_entry)) return;
    // The clauses for optional parameters call the entry from the definition itself.
    if (call.span && call.span.begin == program_[rows_[origin.check].function].origin.span.begin)
      return;
    const auto [entry, is_new] = adopted.try_emplace(origin.check, call.check);
    if (is_new && !is_part) entry->second = copy_row(origin.check, call.check);
    origin.check = entry->second;
  };
  for (const BlockId block : copies) {
    for (const ValueId id : program_[block].insts) take(program_[id].origin);
    take(program_[block].exit.origin);
  }
}

uint32_t Ledger::copy_row(uint32_t original, uint32_t call) {
  Row row = rows_[original];
  const Row& site = rows_[call];
  if (row.span) {
    rows_[original].was_copied = true;
    row.original = original;
    row.callee = program_[row.function].name;
  }
  // A parameter of the callee is an argument of the call, and perhaps a parameter of the caller.
  const auto pass = [&](std::optional<size_t>& parameter, std::string& name) {
    const size_t position = parameter.value_or(site.arguments.size());
    const bool is_passed = row.function == site.target && position < site.arguments.size();
    if (is_passed && !site.arguments[position].empty()) name = site.arguments[position];
    parameter = is_passed ? site.forwarded[position] : std::nullopt;
  };
  pass(row.parameter, row.operand);
  for (size_t i = 0; i < row.forwarded.size(); ++i) pass(row.forwarded[i], row.arguments[i]);
  row.finding = std::nullopt;
  row.was_copied = row.role == Role::Call && row.was_copied;
  row.span = site.span;
  row.is_listed = site.is_listed;
  row.is_entry = site.is_entry;
  row.procedure = site.procedure;
  row.function = site.function;
  rows_.push_back(std::move(row));
  return static_cast<uint32_t>(rows_.size() - 1);
}

void Ledger::record(const Verdict& verdict) {
  const Inst& check = program_[verdict.check];
  Row& row = rows_[check.origin.check];
  if (!row.is_listed) return;
  // Of a cast's tests, the first says whether there is anything to convert.
  if (row.kind == CheckKind::Cast) {
    const auto type = program_.constant_value(check.args.back());
    if (!check.is_prim(PrimId::record_p) || check.args[1] == program_.view_base ||
        (type && !has_base(program_, check.args[1], program_.view_base))) {
      return;
    }
  }
  // What is known of a check in doubt says more than its copies that were decided.
  if (verdict.is_decided && row.finding && !row.finding->is_decided &&
      row.finding->instruction < verdict.check) {
    return;
  }
  if (!classes_) classes_.emplace(program_);
  Finding finding{.instruction = verdict.check,
                  .is_decided = verdict.is_decided,
                  .known = verdict.known,
                  .demanded = demanded_by(*classes_, check)};
  if (verdict.cause) {
    const Inst& cause = program_[verdict.cause];
    const Row& earlier = rows_[cause.origin.check];
    // A value that is its own condition has the place of its definition, and not of the test.
    if (verdict.cause != check.args[0])
      finding.cause = earlier.span ? earlier.span : cause.origin.span;
    finding.is_narrowed = true;
    finding.is_by_test = !cause.is_check() && earlier.role != Role::Contract;
  }
  const ValueId operand = check.args[0];
  const Inst& definition = program_[operand];
  if (parameters_.contains(operand)) {
    finding.source = Source::Parameter;
  } else if (results_.contains(operand)) {
    finding.source = Source::Result;
  } else if (definition.op == Op::GlobalRef || definition.is_prim(PrimId::cell_ref)) {
    finding.source = Source::Stored;
  } else if (definition.op == Op::Prim && reads_slot(definition.prim)) {
    finding.source = Source::Slot;
  } else if (definition.op == Op::Prim && prim_info(definition.prim).has(prim_flags::Reads) &&
             prim_info(definition.prim).result == types::Any) {
    finding.source = Source::Element;
  } else if (definition.op == Op::Constant) {
    finding.source = Source::Constant;
  }
  row.finding = finding;
}

void Ledger::find_survivors() {
  for_each_block(program_, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      const Inst& inst = program_[id];
      Row& row = rows_[inst.origin.check];
      if (row.prim && inst.op == Op::Prim && row.last_prim != row.prim) row.last_prim = inst.prim;
      if (row.kind == CheckKind::Arity) continue;
      row.is_kept |= row.kind != CheckKind::Overflow || tests_overflow(inst);
    }
    Row& row = rows_[block.exit.origin.check];
    row.is_called |= block.exit.is_call();
    row.is_kept |=
        row.kind == CheckKind::Arity ? block.exit.kind == ExitKind::Call : block.exit.is_call();
  });
  // A copy comes after its original.
  for (size_t i = rows_.size(); i-- > 0;) {
    const Row& row = rows_[i];
    if (row.original == 0 || !(row.is_kept || row.kept_at)) continue;
    rows_[row.original].kept_at = row.span;
  }
}

// A library procedure that is not inlined checks its arguments itself, for all of its callers.
void Ledger::add_checks_of_callees() {
  std::multimap<uint32_t, uint32_t> by_function;
  const auto count = static_cast<uint32_t>(rows_.size());
  for (uint32_t i = 1; i < count; ++i) {
    const Row& row = rows_[i];
    const bool is_check = row.role == Role::Check || row.role == Role::Contract;
    if (is_check && row.kind != CheckKind::Test && !row.span && row.parameter && row.is_kept) {
      by_function.emplace(row.function.index, i);
    }
  }
  const std::unordered_set<FunctionId> live(program_.live.begin(), program_.live.end());
  for (uint32_t call = 1; call < count; ++call) {
    const FunctionId target = rows_[call].target;
    // A procedure with one caller may have been moved into that.
    const bool is_run =
        rows_[call].is_called || (!rows_[call].was_copied && !live.contains(target));
    if (!rows_[call].is_listed || !target || !is_run) continue;
    const auto [first, last] = by_function.equal_range(target.index);
    for (auto entry = first; entry != last; ++entry) {
      const auto original = entry->second;
      // What the library passes to itself is not the caller's to prove.
      const std::vector<std::string>& names = rows_[call].arguments;
      const size_t position = rows_[original].parameter.value_or(names.size());
      if (position >= names.size() || names[position].empty()) continue;
      Row& row = rows_[copy_row(original, call)];
      row.is_in_callee = true;
      row.callee = program_[target].name;
    }
  }
}

Explanation Ledger::close() {
  find_survivors();
  add_checks_of_callees();
  std::multimap<uint32_t, const Row*> in_order;
  for (const Row& row : rows_) {
    if (row.is_listed) in_order.emplace(row.span.begin, &row);
  }
  Explanation result;
  result.specializations = subject_.chosen_specializations();
  for (const auto& [offset, row] : in_order) {
    if (row->role == Role::Check || row->role == Role::Contract) {
      result.checks.push_back(report_on(*row, subject_));
    }
    if (row->last_prim && row->last_prim != row->prim) {
      result.specializations.push_back(
          {row->span, describe_specialization(*row->prim, *row->last_prim)});
    }
  }
  std::ranges::sort(result.specializations, {},
                    [](const Specialization& each) { return each.span.begin; });
  return result;
}

}  // namespace jird::ir
