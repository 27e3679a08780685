#include "middle/database/database.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "frontend/module.h"
#include "middle/database/call.h"
#include "middle/database/entry.h"
#include "middle/emitter.h"
#include "middle/flow/wording.h"
#include "middle/integer_rules.h"
#include "middle/passes/prim_types.h"
#include "runtime/io/printer.h"

namespace jird::ir {
namespace {

using namespace types;
using Arms = std::vector<const Arm*>;

constexpr size_t kMaxWritten = 40;

Arms arms_for(const Entry& entry, size_t count) {
  Arms arms;
  for (const Arm& arm : entry.arms) {
    if (arm.arrow.takes(count)) arms.push_back(&arm);
  }
  return arms;
}

std::string describe_counts(const Entry& entry) {
  size_t least = SIZE_MAX;
  size_t most = 0;
  for (const Arm& arm : entry.arms) {
    least = std::min(least, arm.arrow.required.size());
    most = std::max(most, arm.arrow.rest ? SIZE_MAX : arm.params.size());
  }
  if (most == SIZE_MAX) return "at least " + counted(least, "argument");
  if (least == most) return counted(least, "argument");
  const bool has_gap =
      std::ranges::none_of(entry.arms, [&](const Arm& arm) { return arm.arrow.takes(least + 1); });
  return fmt::format("{} {} {} arguments", least, has_gap || most == least + 1 ? "or" : "to", most);
}

void check_types(Call& call, const Entry& entry, const Arms& arms) {
  for (size_t i = 0; i < call.args.size(); ++i) {
    Type expected;
    for (const Arm* arm : arms) expected = join(expected, arm->param(i));
    // Other code may repair a container before the callee gets to its fault.
    if (!call.require(i, entry.runs_code ? forget_contents(expected) : expected)) {
      return;
    }
  }
}

void check_index(Call& call, size_t position) {
  const Range index = call.args[position].range;
  const Range size = call.size_of(0);
  if (size.low != size.high || index.low < size.high) return;
  call.fail(fmt::format("needs an index below {}, but gets {}", size.high, describe_least(index)));
}

void check_bounds(Call& call, Entry::Bounds bounds) {
  const Range size = call.size_of(bounds.container);
  for (size_t i = bounds.start; i < std::min(call.args.size(), bounds.start + 2); ++i) {
    const Range bound = call.args[i].range;
    if (size.low == size.high && bound.low > size.high) {
      call.fail(fmt::format("needs {} of at most {}, but gets {}",
                            i == bounds.start ? "a start" : "an end", size.high,
                            describe_least(bound)));
    } else if (i > bounds.start && bound.high < call.args[i - 1].range.low) {
      call.fail("gets an end that is before the start");
    }
  }
}

void check_divisors(Call& call, size_t first) {
  for (size_t i = std::min(first, call.args.size() - 1); i < call.args.size(); ++i) {
    if (call.args[i].within(Fixnum) && call.args[i].range == Range{0, 0}) {
      call.fail("divides by an exact zero");
    }
  }
}

// Runs a primitive on constants, only to see whether it fails.
void check_constants(Call& call, const Prim& prim) {
  if (!prim.has(prim_flags::Folds | prim_flags::Fails) || call.args.size() != prim.params.size()) {
    return;
  }
  std::vector<Value> values;
  for (size_t i = 0; i < call.args.size(); ++i) {
    const auto value = call.constant(i);
    if (!value) return;
    values.push_back(*value);
  }
  Vm* vm = call.program.datums.vm();
  if (fold_prim(vm, prim.id, values) != JIRD_FAILED) return;
  std::string written;
  for (const Value value : values) {
    written += written.empty() ? "" : " and ";
    written += print_to_string(vm, value, PrintStyle::Write, kMaxWritten);
  }
  call.fail("is not defined for " + written);
}

// What the optimizer knows too.
Type result_of_prim(const Prim& prim, std::span<const Type> args) {
  if (args.size() == prim.params.size()) {
    const PrimId id = generic_of_checked(prim.id).value_or(prim.id);
    return meet(Type::of(prim.result), result_type(id, args));
  }
  if (!prim.has(prim_flags::FoldsLeft)) return Type::of(prim.result);
  Type result = args[0];
  for (const Type& arg : args.subspan(1)) result = result_of_prim(prim, std::array{result, arg});
  return result;
}

Type result_of_arms(const Call& call, const Entry& entry, const Arms& arms, TypeMatch& match) {
  std::vector<Type> args = call.args;
  if (entry.runs_code) {
    for (Type& arg : args) arg = forget_contents(arg);
  }
  Type any_arm;
  for (const Arm* arm : arms) {
    const size_t mark = match.mark();
    bool fits = true;
    for (size_t i = 0; fits && i < args.size(); ++i) {
      fits = is_subtype(args[i], arm->param(i)) &&
             (!arm->is_polymorphic || match.subtype(args[i].described(), arm->arrow.parameter(i)));
    }
    Type result = arm->result;
    if (fits && arm->is_polymorphic) {
      result = call.type(call.table.bounded(call.table.erase(match.solve(arm->arrow.result))));
    }
    match.undo(mark);
    if (fits) return result;
    any_arm = join(any_arm, result);
  }
  return any_arm;
}

// Takes out of the result the truth values that the arguments rule out.
void decide(Call& call) {
  const auto may_hold = [&](const std::vector<Type>& facts) {
    for (size_t i = 0; i < facts.size(); ++i) {
      if (meet(call.args[i], facts[i]).empty()) return false;
    }
    return true;
  };
  Outcome& outcome = call.outcome;
  if (!may_hold(outcome.if_true)) outcome.result = meet(outcome.result, Type::of(False));
  if (!may_hold(outcome.if_false)) outcome.result = meet(outcome.result, Type::of(Any & ~False));
}

void check_call(Call& call, const Entry& entry, const Arms& arms) {
  check_types(call, entry, arms);
  if (call.outcome.failure) return;
  if (entry.index) check_index(call, *entry.index);
  if (entry.bounds) check_bounds(call, *entry.bounds);
  if (entry.divisor) check_divisors(call, *entry.divisor);
  if (entry.prim) check_constants(call, prim_info(*entry.prim));
  if (entry.callback) call.outcome.invokes = {entry.callback->procedure, entry.callback->args};
  if (entry.special != nullptr) entry.special(call);
}

}  // namespace

struct Database::State {
  Datums& datums;
  TypeMatch match{datums.types()};
  std::unordered_map<PrimId, Entry> of_prims = {};
  std::unordered_map<const ast::Variable*, Entry> of_variables = {};
};

Database::Database(Datums& datums) : state_(std::make_unique<State>(State{datums})) {}
Database::~Database() = default;

const Entry* Database::find_entry(PrimId id) {
  const auto [place, is_new] = state_->of_prims.try_emplace(id);
  if (is_new) {
    place->second =
        parse_entry(find_text(entry_texts(), kPrimitivesModule, prim_info(id).name).value_or(""),
                    id, state_->datums, state_->match);
  }
  return &place->second;
}

const Entry* Database::find_entry(const ast::Variable& variable) {
  if (variable.module == nullptr || !variable.module->is_stdlib) return nullptr;
  const auto text = find_text(entry_texts(), variable.module->id, variable.name);
  if (!text) return nullptr;
  const auto [place, is_new] = state_->of_variables.try_emplace(&variable);
  if (is_new) {
    place->second = parse_entry(*text, std::nullopt, state_->datums, state_->match);
    if (variable.open_coded) place->second.open_coded = find_entry(*variable.open_coded);
  }
  return &place->second;
}

Outcome Database::outcome_of(const Entry& entry, std::span<const Type> args,
                             const Program& program) {
  if (entry.open_coded != nullptr &&
      takes_count(prim_info(entry.open_coded->prim.value()), args.size())) {
    return outcome_of(*entry.open_coded, args, program);
  }
  Call call{program, state_->datums.types(), {args.begin(), args.end()}};
  Outcome& outcome = call.outcome;
  outcome = {.proven = std::vector(args.size(), Type::of(Any)),
             .if_true = entry.if_true,
             .if_false = entry.if_false,
             .is_clean = entry.is_clean,
             .may_escape = entry.runs_code};

  const Arms arms = arms_for(entry, args.size());
  if (arms.empty()) {
    call.fail(fmt::format("takes {}, but gets {}", describe_counts(entry), args.size()));
  } else {
    check_call(call, entry, arms);
  }
  if (outcome.failure) return {.is_clean = true, .may_escape = false, .failure = outcome.failure};

  outcome.result = call.result ? *call.result : result_of_arms(call, entry, arms, state_->match);
  // One value stands for itself, whatever the row says.
  if (entry.prim && entry.prim != PrimId::values) {
    outcome.result = meet(outcome.result, result_of_prim(prim_info(*entry.prim), call.args));
  }
  decide(call);
  if (!entry.is_clean) {
    for (Type& proven : outcome.proven) proven = forget_contents(proven);
  }
  return std::move(outcome);
}

TypeId Database::type_of(const Entry& entry) {
  TypeId type = kAnyType;
  for (const Arm& arm : entry.arms) type = state_->datums.types().refine(type, arm.written);
  return type;
}

TypeId Database::result_of(const Entry& entry, size_t count) {
  std::vector<TypeId> results;
  for (const Arm* arm : arms_for(entry, count)) results.push_back(arm->result.described());
  return results.empty() ? kAnyType : state_->datums.types().join(results);
}

std::optional<TypeId> Database::tested_by(const Entry& entry) {
  const bool is_exact = state_->datums.types().kind(entry.arms[0].written) == TypeKind::Predicate;
  return is_exact ? std::optional(entry.if_true[0].described()) : std::nullopt;
}

}  // namespace jird::ir
