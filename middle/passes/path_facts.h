// What the tests and checks above a point in the code prove there.
#pragma once

#include <functional>
#include <set>

#include "middle/passes/counters.h"
#include "middle/passes/prim_types.h"

namespace jird::ir {

class PathFacts {
 public:
  struct Mark {
    size_t types;
    size_t bounds;
  };

  // `defined_type` gives what holds of a value wherever it is used.
  PathFacts(const Program& program, std::function<Type(ValueId)> defined_type)
      : program_(program),
        defined_type_(std::move(defined_type)),
        narrowed_(program.insts.size()) {}

  // Call this once for each function.
  void study(const FlowGraph& graph) { find_counted_loops(program_, graph, counted_loops_); }

  [[nodiscard]] Type type_of(ValueId value) const;
  // What a check demands of its first argument, as far as a type can say.
  [[nodiscard]] Type demanded_by(const Inst& check) const;
  [[nodiscard]] bool always_passes(const Inst& check) const;

  void narrow(ValueId value, const Type& type);
  void assume_passed(const Inst& check);
  void assume_condition(ValueId condition, bool holds);

  [[nodiscard]] Mark mark() const { return {trail_.size(), bound_trail_.size()}; }
  void forget_since(Mark mark);

 private:
  // An index, and the object whose length it is below.
  using Bound = std::pair<ValueId, ValueId>;

  // Made after the facts were set up, so nothing is learned of it.
  [[nodiscard]] bool is_new(ValueId value) const { return value.index >= narrowed_.size(); }
  void assume(ValueId value, const Type& type) { narrow(value, meet(type_of(value), type)); }
  void assume_below(ValueId index, ValueId length);
  void assume_relation(ValueId left, Relation relation, ValueId right);
  void assume_still_counting(ValueId test);

  const Program& program_;
  std::function<Type(ValueId)> defined_type_;
  std::unordered_map<ValueId, CountedLoop> counted_loops_;
  Table<ValueId, std::optional<Type>> narrowed_;
  std::vector<std::pair<ValueId, std::optional<Type>>> trail_;
  std::set<Bound> bounds_;
  std::vector<Bound> bound_trail_;
};

}  // namespace jird::ir
