// Carries facts over the places where paths meet.
#pragma once

#include <optional>
#include <unordered_map>

#include "middle/flow/path_facts.h"

namespace jird::ir {

// A value that every path has narrowed keeps the union of its types. If the join gives the value
// of an `and` or an `or`, the paths on which that is true have a union of their own, and so do
// the others.
class Joins {
 public:
  Joins(const Program& program, PathFacts& facts)
      : program_(program), facts_(facts), is_tested_(program.insts.size()) {}

  // Call this once for each function.
  void study(const FlowGraph& graph, bool tests_result);

  // The present path jumps. `fork` is the end of the block that dominates the target.
  void arrive(const Exit& jump, const PathFacts::Mark& fork);
  // All paths have arrived, and the facts are those of the fork again.
  void enter(BlockId block);

 private:
  // None until a path has come.
  using Common = std::optional<Facts>;
  struct Arrivals {
    Common always;
    Common if_true;
    Common if_false;
    bool changes_contents = false;
    bool changes_variables = false;
    bool has_escaped = true;
  };

  void merge(Common& common, const PathFacts::Mark& fork) const;
  void merge_if(Common& common, const PathFacts::Mark& fork, ValueId condition, bool holds);

  const Program& program_;
  PathFacts& facts_;
  Table<ValueId, bool> is_tested_;
  std::unordered_map<BlockId, Arrivals> arrivals_;
};

}  // namespace jird::ir
