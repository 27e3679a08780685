// The flow analysis, which infers a type for every value. It has two modes:
//
//   optimization   a whole program, whose checks it removes
//   diagnosis      one module before optimization, for warnings, summaries and :std/types
//
// Within a function, a walk down the dominator tree narrows values by the checks and tests above
// them (path_facts, conditions, joins). Between functions, types flow through slots that only
// grow. A function is walked again whenever a slot that it read has grown.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "middle/flow/joins.h"

namespace jird::ir {

struct Slot {
  Type type;
  std::vector<FunctionId> readers = {};  // since it last grew
  bool leaks = false;                    // whatever it gets escapes
};

class FlowAnalysis : public Definitions {
  friend class Heap;

 protected:
  struct FunctionState {
    std::optional<FlowGraph> graph;
    Slot result;
    std::vector<Slot> captured;  // the type of each free value where the closure is made
    uint32_t walks = 0;
    bool is_open = false;  // it may be called by code that is not in sight
    bool is_reached = false;
    bool is_queued = false;
  };
  // The branch that leads to a block.
  struct Guard {
    ValueId condition;
    bool holds = false;
  };

  FlowAnalysis(Program& program, bool tests_results);

  // What the modes do in their own ways.

  // The lowest in the queue is walked first.
  virtual size_t priority(FunctionId function) = 0;
  // Visits the parameters and instructions, and returns whether the exit may be reached.
  virtual bool visit_body(BlockId block, bool is_possible) = 0;
  virtual void visit_return(ValueId value) = 0;
  virtual void visit_call(Exit& exit) = 0;
  virtual void visit_decided_branch(Exit& exit, BlockId taken) = 0;
  // The objects of a type go where the analysis does not follow them.
  virtual void lose_sight_of(const Type& /*type*/) {}

  // Walks functions until no slot grows.
  void solve();
  void walk(FunctionId function);
  void enqueue(FunctionId function);
  void reach_function(FunctionId function);
  [[nodiscard]] bool has_given_up() const;

  Type read(Slot& slot);
  Type read_input(Slot& slot);
  void let_leak(Slot& slot);
  // A slot on a cycle must widen. Returns whether it grew.
  bool grow(Slot& slot, const Type& type, bool may_cycle);
  void notify_readers(Slot& slot);

  // Applies an instruction that both modes know, and gives its type. Nothing for any other.
  std::optional<Type> transfer(ValueId id);
  void pass_result(const Exit& call, const Type& result);
  static Type truth(bool may_hold, bool may_fail);

  Program& program_;
  const Table<ValueId, FunctionId> owners_;
  const Table<FunctionId, std::vector<ValueId>> free_values_;
  Table<ValueId, Slot> values_;
  Table<GlobalId, Slot> globals_;
  Table<FunctionId, FunctionState> functions_;
  Table<BlockId, bool> reached_;
  Table<BlockId, Guard> guards_;
  PathFacts facts_;

  FunctionId current_;
  bool is_final_ = false;  // no slot grows any more, and this walk acts on the types

 private:
  using Queued = std::pair<size_t, FunctionId>;

  void visit_block(const FlowGraph& graph, uint32_t at);
  void visit_jump(const FlowGraph& graph, uint32_t at, const Exit& exit);
  void visit_branch(Exit& exit);
  Type make_closure(ValueId id);
  Type load(ValueId id, Slot& variable);
  Type store(ValueId id, Slot& variable, ValueId value);
  std::optional<Type> transfer_prim(ValueId id);

  Joins joins_;
  std::map<ValueId, Slot> cells_;
  Table<BlockId, PathFacts::Mark> ends_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
};

}  // namespace jird::ir
