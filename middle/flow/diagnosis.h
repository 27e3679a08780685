// The flow analysis of one module before it is optimized. Nothing flows from a call into the
// parameters of a procedure: the call is checked against the procedure's summary instead.
//
//   diagnosis      the order of the work, and what a procedure demands
//   instructions   checks, primitives, variables and questions
//   calls          calls, against the database or a summary
//   summaries      what other modules are told
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "middle/database/database.h"
#include "middle/flow/analysis.h"
#include "middle/flow/outline.h"
#include "middle/flow/source_facts.h"

namespace jird::ir {

class Diagnosis final : FlowAnalysis {
 public:
  Diagnosis(Expander& x, Database& database, Program& program, const Outline& outline,
            const SourceFacts& source);

  // Reports a choice that has no clause, and if `warns`, each certain failure.
  Answers run(bool warns);
  void save_summaries();

 private:
  // Each part only grows, and whoever reads one reads the function's result too.
  struct Procedure {
    // What it demands of each parameter, and then of each free value: the union of their types
    // wherever a path first returns or might escape.
    std::vector<Slot> demands;
    Slot if_true;  // of the first parameter
    Slot if_false;
    std::vector<Slot> given;  // to the parameters of a binding form
    uint32_t entry_epoch = 0;
    bool is_binding_form = false;
    bool is_quiet = false;  // it is meant to fail
    bool has_dead_end = false;
    bool changes_contents = false;
    bool changes_variables = false;
    bool may_escape = false;
  };
  struct Call : Outcome {
    bool changes_variables = true;
  };
  using Types = std::span<const Type>;

  // diagnosis.cpp
  void find_binding_forms();
  size_t priority(FunctionId function) override { return ranks_[function]; }
  Type defined_type(ValueId value) override;
  bool visit_body(BlockId block, bool is_possible) override;
  void visit_return(ValueId value) override;
  void visit_decided_branch(Exit& exit, BlockId taken) override;
  void begin_function();
  void define(ValueId value, const Type& type);
  void learn(Slot& part, const Type& type);
  void learn(bool& flag);
  void meet_demands();
  void escape();
  void end_path();
  void fail(Span span, const std::string& message);
  template <typename Kind, typename... Args>
  void warn(const Kind& kind, Span span, const Args&... args) {
    if (may_warn(span)) x_.diagnostics.report(kind, span, args...);
  }
  bool may_warn(Span span);
  [[nodiscard]] std::string name_in(const Origin& origin, std::string_view otherwise) const;

  // instructions.cpp
  Type instances_of(ValueId record_type) override;
  // These return whether the path goes on.
  bool visit_inst(ValueId id, BlockId block);
  bool visit_check(ValueId id, BlockId block);
  bool visit_prim(ValueId id, BlockId block);
  bool visit_question(ValueId id, const ast::Node& node);
  std::optional<Type> type_of_structure(const Inst& inst, Types args);
  void visit_violation(const Inst& inst, BlockId block);
  void visit_assignment(ValueId id);
  Type type_of_import(ValueId id);
  [[nodiscard]] std::vector<Type> types_of(std::span<const ValueId> values) const;

  // calls.cpp
  void visit_call(Exit& exit) override;
  Call call(const Type& callee, Types args);
  Call call_entry(const Entry& entry, Types args);
  Call call_known(const Inst& procedure, Types args);
  Call call_function(FunctionId function, Types args);
  Call call_import(const ast::Variable& variable, Types args);
  Call call_with_values(const Type& consumer, const Type& values);
  void settle_first(FunctionId function);
  // Applies what a call does to the facts. Gives its result, which is empty if it does not return.
  Type complete(const Call& call, std::span<const ValueId> args, ValueId result);
  bool assume_free_demands(FunctionId function);

  // summaries.cpp
  [[nodiscard]] const ast::Variable* imported_by(ValueId value) const;
  ast::Summary summary_of(const Type& type);
  TypeId arrow_of(FunctionId function);

  Expander& x_;
  TypeTable& table_;
  Database& database_;
  const Outline& outline_;
  const SourceFacts& source_;
  const Table<FunctionId, size_t> ranks_;
  const Table<ValueId, bool> exposed_;
  Table<FunctionId, Procedure> procedures_;
  Table<GlobalId, bool> is_own_;
  Table<BlockId, bool> is_certain_;  // its branch can go no other way

  uint32_t nesting_ = 0;
  bool dead_ends_count_ = false;
  bool warns_ = false;
  std::vector<FunctionId> unreported_;
  std::set<uint32_t> warned_places_;
  Answers answers_;
};

}  // namespace jird::ir
