// Turns the core language into SSA. build_ssa.cpp has the part for expressions and procedures, and
// build_variables.cpp the one that decides where variables live.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "middle/build_ssa.h"
#include "middle/definition_order.h"
#include "middle/emitter.h"

namespace jird::ir {

class SsaBuilder {
 public:
  SsaBuilder(const LinkedProgram& source, const SourceMap& sources, Program& program)
      : source_(source), sources_(sources), program_(program), order_(source), code_(program, {}) {}

  void build();
  void build_outlined(Outline& outline);

 private:
  struct VariableState {
    const ast::Node* definition = nullptr;  // of a top-level variable
    ValueId value;                          // what it always holds, or else its cell
    bool in_cell = false;
    bool is_settled = false;  // `value` has been looked for, for a top-level variable
    GlobalId global;
  };
  struct Pending {
    FunctionId function;
    const ast::Node* lambda;
  };

  FunctionId open_top_level();
  void start();
  void finish();
  VariableState& state(const ast::Variable& variable) { return variables_[&variable]; }
  ValueId unspecified() { return program_.constant(JIRD_VOID); }

  // In library code, the enclosing procedure is blamed rather than the `name` that it uses.
  void blame(const ast::Node& node, std::string_view name);
  std::optional<Datum> visible_name(std::string_view name);

  // Top-level variables.

  static std::string qualified_name(const ast::Variable& variable);
  bool is_shared(const ast::Variable& variable);
  // Only its entry names the body of a typed procedure, and only the library's entries
  // are copied to other programs.
  bool is_inner_part(const ast::Variable& variable);
  bool is_external(const ast::Variable& variable);
  // Code of the user's that does not exist yet may come to assign a variable.
  bool is_stored_outside(const ast::Variable& variable);
  // A module of the user's may have stopped half-way, and an interactive one may lack the name.
  bool may_be_undefined(const ast::Variable& variable);
  GlobalId global_for(const ast::Variable& variable);
  // The floating value that a top-level variable always holds once it is defined, if there is one.
  ValueId fixed_value(const ast::Variable& variable);
  void set_global(const ast::Variable& variable, ValueId value);
  void run_top_level(const ast::Binding& binding);

  // Variables.

  ValueId load(const ast::Node& node, const ast::Variable& variable);
  ValueId reference(const ast::Node& node, const ast::Variable& variable);
  ValueId assign(const ast::Node& node, const ast::Variable& variable, ValueId value);
  void store(const ast::Variable& variable, ValueId value);
  void bind(const ast::Variable& variable, ValueId value, bool in_cell);
  void bind_in_order(const ast::Binding& binding);
  void bind_scope(const ast::Scope& scope);

  // Procedures.

  FunctionId open_function(std::string_view name, Span span, bool has_rest);
  // Makes the procedure's value, and leaves the code of its clauses to be built from `bodies`.
  ValueId declare_procedure(const ast::Node& node, std::vector<Pending>& bodies, bool floats);
  void fill_function(FunctionId function, const ast::Node& node);
  // The variable of another program that has a primitive's procedure, if there is one.
  const ast::Variable* holder_of(PrimId prim);
  // A primitive as a first-class procedure.
  ValueId procedure_for(PrimId id);

  // Expressions.

  ValueId literal(Datum datum);
  static std::string_view name_of(const ast::Node& callee);
  ValueId callee_of(const ast::Call& call);
  ValueId value_of_call(const ast::Node& node, const ast::Call& call);
  // Passes the value of `node` to the block `done`, or without one, returns it.
  void deliver(const ast::Node& node, BlockId done);
  void return_value_of(const ast::Node& node) { deliver(node, {}); }
  void leave(ValueId value) { leave(code_, value); }
  static void leave(Emitter& code, ValueId value);
  ValueId value_of(const ast::Node& node);
  ValueId compute(const ast::Node& node);

  const LinkedProgram& source_;
  const SourceMap& sources_;
  Program& program_;
  const DefinitionOrder order_;
  Outline* outline_ = nullptr;  // for diagnosis
  std::unordered_map<const ast::Variable*, VariableState> variables_;
  std::unordered_map<PrimId, ValueId> prim_procedures_;
  std::unordered_map<const ast::Node*, ValueId> copies_;
  std::vector<Pending> pending_;  // top-level procedures, built only once something names them

  Emitter code_;
  std::string home_;
  bool in_library_ = false;
  std::optional<Datum> library_procedure_;
  // What a backtrace calls the user's procedure that is being built, and the outermost named one.
  std::optional<Datum> procedure_;
  std::string_view outermost_name_;
};

}  // namespace jird::ir
