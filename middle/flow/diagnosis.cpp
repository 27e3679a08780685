#include "middle/flow/diagnosis.h"

#include <algorithm>
#include <utility>

#include "frontend/types/type_table.h"
#include "middle/analysis.h"
#include "middle/flow/call_order.h"
#include "middle/flow/contents.h"

namespace jird::ir {
namespace {

constexpr Warning<std::string> kCertainFailure{"certain-failure", "{}"};

// Only a recursion needs more walks than this, and then types must widen.
constexpr uint32_t kExactWalks = 2;

}  // namespace

Diagnosis::Diagnosis(Expander& x, Database& database, Program& program, const Outline& outline,
                     const SourceFacts& source)
    : FlowAnalysis(program, true),
      x_(x),
      table_(x.datums.types()),
      database_(database),
      outline_(outline),
      source_(source),
      ranks_(rank_functions(program, outline)),
      exposed_(find_exposed(program, outline)),
      procedures_(program.functions.size()),
      is_own_(program.globals.size()),
      is_certain_(program.blocks.size()) {
  find_binding_forms();
  for (const FunctionId function : program.live) {
    Procedure& procedure = procedures_[function];
    const size_t count = program.params(function).size();
    procedure.demands.resize(count + free_values_[function].size());
    procedure.given.resize(count);
    functions_[function].is_open = !procedure.is_binding_form;
    const FunctionId outer = owners_[program[function].value];
    const auto lambda = outline.lambdas.find(function);
    procedure.is_quiet = (outer && procedures_[outer].is_quiet) ||
                         (lambda != outline.lambdas.end() &&
                          std::get<ast::Lambda>(lambda->second->form).expects_failure);
    if (!outer && function != program.main) unreported_.push_back(function);
  }
  for (const Outline::Definition& definition : outline.definitions) {
    if (!definition.global) continue;
    is_own_[definition.global] = true;
    if (source.may_be_assigned_outside(*definition.variable)) {
      globals_[definition.global].type = Type::of(types::Any);
    }
  }
}

// A loop whose name is used as a value is a procedure like any other.
void Diagnosis::find_binding_forms() {
  for (const auto& [function, lambda] : outline_.lambdas) {
    procedures_[function].is_binding_form = source_.is_binding_form(lambda);
  }
  const auto use = [&](ValueId value) {
    if (const FunctionId function = program_[value].function) {
      procedures_[function].is_binding_form = false;
    }
  };
  for_each_block(program_, [&](FunctionId, const Block& block) {
    for (const ValueId id : block.insts) {
      if (!program_[id].is_check()) std::ranges::for_each(program_[id].args, use);
    }
    const Exit& exit = block.exit;
    const bool calls_first = exit.kind == ExitKind::Call || (exit.kind == ExitKind::CallControl &&
                                                             exit.control == PrimId::apply_values);
    std::ranges::for_each(std::span(exit.args).subspan(calls_first ? 1 : 0), use);
  });
}

Answers Diagnosis::run(bool warns) {
  for (const FunctionId function : unreported_) reach_function(function);
  solve();
  // Only now is a dead end real. It is blamed where it is, so it demands nothing more of callers.
  dead_ends_count_ = true;
  for (const FunctionId function : program_.live) {
    if (procedures_[function].has_dead_end) enqueue(function);
  }
  solve();

  is_final_ = true;
  warns_ = warns;
  while (!unreported_.empty()) {
    const FunctionId function = unreported_.back();
    unreported_.pop_back();
    if (functions_[function].is_reached) walk(function);
  }
  return std::move(answers_);
}

// A function has no cycles yet, so each walk finds the types of its values afresh.
void Diagnosis::begin_function() {
  const Function& function = program_[current_];
  for (const BlockId block : function.blocks) {
    reached_[block] = block == function.entry;
    is_certain_[block] = false;
    for (const ValueId param : program_[block].params) values_[param].type = {};
  }
  Procedure& procedure = procedures_[current_];
  procedure.entry_epoch = facts_.epochs.contents;
  procedure.has_dead_end = false;
  const std::vector<ValueId>& params = program_.params(current_);
  for (size_t i = 0; i < params.size(); ++i) {
    Type& type = values_[params[i]].type;
    type = Type::of(types::Any);
    if (function.has_rest && i + 1 == params.size()) {
      type = Type::from(table_, table_.list_of(kAnyType));
    } else if (procedure.is_binding_form) {
      type = read_input(procedure.given[i]);
    } else if (const auto lambda = outline_.lambdas.find(current_);
               lambda != outline_.lambdas.end()) {
      const ast::Variable& param = *std::get<ast::Lambda>(lambda->second->form).params[i];
      if (param.is_checked_on_entry && param.annotation) {
        const auto [base, is_nullable] = *param.annotation;
        type = forget_contents(Type::from(table_, is_nullable ? table_.maybe(base) : base));
      }
    }
  }
}

Type Diagnosis::defined_type(ValueId value) {
  // An outer function is walked afresh, so only what a closure was given can be relied on.
  const bool is_untracked = owners_[value] && owners_[value] != current_ &&
                            !program_[value].makes_procedure() &&
                            !std::ranges::binary_search(free_values_[current_], value);
  return is_untracked ? Type::of(types::Any) : values_[value].type;
}

void Diagnosis::define(ValueId value, const Type& type) {
  facts_.define(value, type);
  values_[value].type = type.has_contents() ? forget_contents(type) : type;
}

bool Diagnosis::visit_body(BlockId block, bool is_possible) {
  if (block == program_[current_].entry) begin_function();
  if (!is_possible) return false;
  for (const ValueId param : program_[block].params) define(param, Type(values_[param].type));
  return std::ranges::all_of(program_[block].insts,
                             [&](ValueId id) { return visit_inst(id, block); });
}

void Diagnosis::visit_decided_branch(Exit& /*exit*/, BlockId taken) {
  if (taken) is_certain_[taken] = true;
}

void Diagnosis::learn(Slot& part, const Type& type) {
  if (grow(part, type, functions_[current_].walks > kExactWalks)) {
    notify_readers(functions_[current_].result);
  }
}

void Diagnosis::learn(bool& flag) {
  if (!is_final_ && !std::exchange(flag, true)) notify_readers(functions_[current_].result);
}

void Diagnosis::visit_return(ValueId value) {
  meet_demands();
  learn(functions_[current_].result, facts_.type_of(value));
  const std::vector<ValueId>& params = program_.params(current_);
  if (params.size() != 1 || program_[current_].has_rest) return;
  for (const bool holds : {true, false}) {
    const PathFacts::Mark before = facts_.mark();
    Procedure& procedure = procedures_[current_];
    if (facts_.assume_condition(value, holds)) {
      learn(holds ? procedure.if_true : procedure.if_false, facts_.type_of(params[0]));
    }
    facts_.forget_since(before);
  }
}

// The present path has demanded all that it will.
void Diagnosis::meet_demands() {
  if (facts_.epochs.has_escaped) return;
  Procedure& procedure = procedures_[current_];
  // After a store, contents say nothing of what the caller passed.
  const bool is_untouched = facts_.epochs.contents == procedure.entry_epoch;
  size_t position = 0;
  for (const ValueId param : program_.params(current_)) {
    learn(procedure.demands[position++],
          is_untouched ? facts_.type_of(param) : facts_.lasting_type_of(param));
  }
  for (const ValueId value : free_values_[current_]) {
    learn(procedure.demands[position++], facts_.lasting_type_of(value));
  }
}

void Diagnosis::escape() {
  meet_demands();
  facts_.epochs.has_escaped = true;
  learn(procedures_[current_].may_escape);
}

void Diagnosis::end_path() {
  procedures_[current_].has_dead_end = true;
  if (dead_ends_count_) meet_demands();
}

void Diagnosis::fail(Span span, const std::string& message) {
  warn(kCertainFailure, span, message);
  end_path();
}

bool Diagnosis::may_warn(Span span) {
  if (!is_final_ || !warns_ || !span || procedures_[current_].is_quiet) return false;
  // The static checker may have said the same.
  const char* line = x_.sources.locate(span).text.data();
  const bool is_known = std::ranges::any_of(x_.diagnostics.pending(), [&](const Diagnostic& other) {
    return other.severity == Severity::Error && other.span &&
           x_.sources.locate(other.span).text.data() == line;
  });
  return !is_known && warned_places_.insert(span.begin).second;
}

std::string Diagnosis::name_in(const Origin& origin, std::string_view otherwise) const {
  return origin.who ? fmt::format("`{}`", x_.datums.name(*origin.who)) : std::string(otherwise);
}

}  // namespace jird::ir
