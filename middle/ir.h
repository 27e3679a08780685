// The SSA form of a whole program.
//
// Values are numbered across the program. Until closure conversion, a function may use any value
// that dominates its `lambda` instruction, or that a `lambda` in the same unbroken run defines. So
// turning a function into blocks of another moves code without renaming it.
//
// A block with several predecessors is reached only by jumps, and a function's entry by nothing.
// Constants and closed procedures are values in no block, and may be used anywhere.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "frontend/datum.h"
#include "frontend/source.h"
#include "middle/ids.h"
#include "runtime/prim_table.h"

namespace jird::ast {
struct Node;
struct Variable;
}  // namespace jird::ast

namespace jird::ir {

using ValueId = Id<struct Inst>;
using BlockId = Id<struct Block>;
using FunctionId = Id<struct Function>;
using GlobalId = Id<struct Global>;
using MergedCallId = Id<struct MergedCall>;

// What an error is blamed on. Library code has no span, and its private helpers have no name;
// both then come from the caller.
struct Origin {
  Span span;
  std::optional<Datum> who = {};
  uint32_t check = 0;     // the row of a `Ledger` that it is part of, if one is kept
  bool is_unary = false;  // it is a call of `who` with one argument

  // For backtraces.
  std::optional<Datum> procedure = {};  // that the span lies in; none at the top level
  MergedCallId caller = {};             // that waits for it, within this function
  bool is_tail = false;                 // in the source, nothing waits here while the call runs
};

// A call whose callee has become part of the caller.
struct MergedCall {
  Origin origin;
  bool is_one_of_several = false;  // others in other branches jump to the same code
};

struct Verdict;

enum class Op : uint8_t {
  Param,         // of a block
  Constant,      // `datum`
  Lambda,        // `function`; after closure conversion, the arguments are what it captures
  CaseLambda,    // (name, clause...), each clause a Lambda
  Captured,      // (closure): the captured value at `index`
  Prim,          // `prim`(argument...), with every argument checked already
  Test,          // (value): whether it is in `tested`
  HasCode,       // (procedure): whether it is a closure of `function`; only for native code
  GlobalRef,     // `global`
  GlobalSet,     // `global`(value)
  CheckType,     // (value): fails unless it is in `tested`
  CheckRecord,   // (value, record type)
  CheckIndex,    // (index, length): fails unless the index is a fixnum in [0, length)
  CheckDefined,  // (value): fails if it is the mark of a variable that has no value yet
};

struct Inst {
  Op op;
  std::vector<ValueId> args = {};
  Origin origin = {};
  // Which of these holds is told by `op`.
  Datum datum = {};
  FunctionId function = {};
  GlobalId global = {};
  PrimId prim = {};
  TypeBits tested = types::Never;
  uint32_t index = 0;

  bool expects_exact = false;  // arithmetic that is not worth an inline path for flonums
  // A `cons` whose cdr comes later, before anything reads it, or the `set-cdr!` that gives it.
  bool builds_list = false;
  bool floats = false;  // it is in no block
  // What flow typing has proved of the value, and of the first and the last argument at this point.
  TypeBits type = types::Any;
  std::array<TypeBits, 2> arg_types = {types::Any, types::Any};

  [[nodiscard]] bool is_prim(PrimId id) const { return op == Op::Prim && prim == id; }
  [[nodiscard]] bool is_check() const { return op >= Op::CheckType; }
  [[nodiscard]] bool makes_procedure() const { return op == Op::Lambda || op == Op::CaseLambda; }
};

enum class ExitKind : uint8_t {
  Unreachable,
  Return,  // (value)
  Jump,    // to `target`, with its arguments
  Branch,  // (value): to `target` unless it is #f, and then to `otherwise`
  // A call returns to `target`, which has one parameter. Without one, it is a tail call.
  Call,         // (procedure, argument...): the callee checks the argument count
  CallKnown,    // (Lambda, argument...): one argument for each parameter, a rest list included
  CallDirect,   // (argument...) to `callee`: what CallKnown becomes in closure conversion
  CallControl,  // (argument...) to `control`, a primitive that takes over the machine
};

struct Exit {
  ExitKind kind = ExitKind::Unreachable;
  std::vector<ValueId> args = {};
  BlockId target = {};
  BlockId otherwise = {};
  Origin origin = {};
  FunctionId callee = {};
  // Functions whose closures a Call may call, with the right count, and whether there is no other.
  std::vector<FunctionId> candidates = {};
  bool has_all_candidates = false;
  PrimId control = {};
  bool is_likely = false;  // a branch that seldom goes to `otherwise`

  [[nodiscard]] bool is_call() const { return kind >= ExitKind::Call; }
  [[nodiscard]] bool is_tail_call() const { return is_call() && !target; }

  template <typename Visit>
  void for_each_successor(Visit visit) const {
    if (target) visit(target);
    if (otherwise) visit(otherwise);
  }
};

struct Block {
  std::vector<ValueId> params;
  std::vector<ValueId> insts;
  Exit exit;
  bool starts_piece = false;  // it is to be compiled apart from the jump to it
};

struct Function {
  std::string name;  // empty if it has none
  std::string home;  // the top-level definition that it is, or lies in
  Origin origin;
  BlockId entry;
  bool has_rest = false;             // its last parameter is the list of the remaining arguments
  ValueId value = {};                // its Lambda
  std::vector<BlockId> blocks = {};  // the reachable ones, in reverse postorder
  TypeBits result = types::Any;
  // It checks its arguments and passes them on, so each known call gets a copy of it.
  bool is_entry = false;
  // A debugger is to find it by name, so it does not become part of another.
  bool stays_apart = false;

  // These are set by closure conversion.
  bool escapes = false;     // it may be called as an unknown procedure
  bool takes_self = false;  // its closure comes as a parameter, after the others
};

struct Global {
  std::string name;
  // If set, other programs reach it too, and its slot is the one for this variable.
  const ast::Variable* shared = nullptr;
  bool is_stored_outside = false;
};

class Program {
 public:
  explicit Program(Datums& datums) : datums(datums) {}

  Inst& operator[](ValueId id) { return insts[id]; }
  const Inst& operator[](ValueId id) const { return insts[id]; }
  Block& operator[](BlockId id) { return blocks[id]; }
  const Block& operator[](BlockId id) const { return blocks[id]; }
  Function& operator[](FunctionId id) { return functions[id]; }
  const Function& operator[](FunctionId id) const { return functions[id]; }

  ValueId constant(Value value);
  [[nodiscard]] std::optional<Value> constant_value(ValueId id) const;
  [[nodiscard]] const std::vector<ValueId>& params(FunctionId id) const {
    return blocks[functions[id].entry].params;
  }

  BlockId add_block() { return blocks.add({}); }
  ValueId add_param(BlockId block);
  ValueId append(BlockId block, Inst inst);
  // Also makes the function's Lambda, which the caller places or lets float.
  FunctionId add_function(Function function);

  // Uses of `old` become uses of `replacement`, as `resolve` comes across them.
  void replace(ValueId old, ValueId replacement) { replacements_[old] = replacement; }
  [[nodiscard]] bool is_replaced(ValueId id) const { return replacements_.contains(id); }
  ValueId resolve(ValueId id);
  void resolve(std::vector<ValueId>& ids);

  // Recomputes `Function::blocks`.
  void order_blocks(FunctionId id);
  // After any change: recomputes the live functions and their blocks, and applies replacements.
  void refresh();
  // Numbers the values and blocks afresh and drops the dead ones, which speeds up a large program.
  void compact();

  Datums& datums;
  Table<ValueId, Inst> insts;
  Table<BlockId, Block> blocks;
  Table<FunctionId, Function> functions;
  Table<GlobalId, Global> globals;
  Table<MergedCallId, MergedCall> merged_calls;
  FunctionId main;
  // What `main` can reach, with each function after one that mentions it.
  std::vector<FunctionId> live;
  bool closures_converted = false;
  // Code that is not in sight shares its values: it may do whatever code can.
  bool is_open = false;
  // No subclass is made at run time, so the flags of a constant type are final.
  bool has_all_subclasses = false;
  // The constant for the type that all views extend, once a cast has named one.
  ValueId view_base;
  // For those who follow the checks. `on_inline` gets the blocks that have been copied for a call,
  // before they inherit its origin.
  std::function<void(const ast::Node&, ValueId)> on_value;
  std::function<void(const Verdict&)> on_verdict;
  std::function<void(const Origin& call, std::span<const BlockId> copies)> on_inline;

 private:
  std::unordered_map<Value, ValueId> constants_;
  std::unordered_map<ValueId, ValueId> replacements_;
  Table<BlockId, uint32_t> visited_in_;
  uint32_t visit_ = 0;
};

// Calls visit(FunctionId, Block&) for each reachable block of each live function. `visit` must not
// add blocks.
template <typename AnyProgram, typename Visit>
void for_each_block(AnyProgram& program, Visit visit) {
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) visit(function, program[block]);
  }
}

// Moves a block's exit, and its instructions from `first` on, to a new block that it jumps to.
BlockId split_block(Program& program, BlockId block, size_t first);
// The arguments that a call must pass, at least.
size_t required_count(const Program& program, FunctionId function);
// The first clause of a procedure that takes this many arguments, if it is in sight.
ValueId clause_for(const Program& program, const Inst& procedure, size_t count);
// Drops the continuation of a call if all that it does is return the result.
void make_tail_call(const Program& program, Exit& exit);
// Whether an instruction matters even when its value is unused.
bool has_effect(const Inst& inst);
// A measure of the code that a function makes, without the functions inside it.
size_t size_of(const Program& program, FunctionId function);
size_t size_of(const Block& block);
// None unless the exit is a known or a direct call.
FunctionId known_callee(const Program& program, const Exit& exit);

}  // namespace jird::ir
