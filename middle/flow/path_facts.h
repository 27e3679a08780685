// What the tests, checks and stores above a point in the code prove there.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "middle/flow/counters.h"
#include "middle/passes/prim_types.h"

namespace jird::ir {

// What holds on every path.
class Definitions {
 public:
  virtual ~Definitions() = default;

  virtual Type defined_type(ValueId value) = 0;
  virtual Type floating_type(const Program& program, ValueId value) {
    return Type::of_floating(program, value);
  }
  // All records, if the record type is not known.
  virtual Type instances_of(ValueId record_type) = 0;
};

struct Fact {
  ValueId value;
  Type type;
  ValueId cause = {};  // the check or the condition that gave it
};
using Facts = std::vector<Fact>;

// Facts about what may change hold only in the epoch in which they were found. So a call ends all
// of them at once, wherever they are kept.
struct Epochs {
  uint32_t contents = 0;   // of pairs, vectors and boxes
  uint32_t variables = 0;  // of cells and globals
  uint32_t last_assignment = 0;
  bool has_escaped = false;  // each path to here has passed a call that may leave by other ways
};

class PathFacts {
 public:
  struct Mark {
    size_t types = 0;
    size_t bounds = 0;
    size_t holdings = 0;
    uint32_t walk = 0;
    Epochs epochs = {};
  };

  PathFacts(const Program& program, Definitions& definitions);

  // Call this once for each function.
  void study(const FlowGraph& graph) { find_counted_loops(program_, graph, counted_loops_); }
  // Hides all that is known, until `forget_since` an earlier mark.
  void begin_walk();

  [[nodiscard]] Type type_of(ValueId value) const;
  // The same, as far as no store can change it.
  [[nodiscard]] Type lasting_type_of(ValueId value) const;
  [[nodiscard]] ValueId cause_of(ValueId value) const;
  // What a check demands of its first argument, as far as a type can say.
  [[nodiscard]] Type demanded_by(const Inst& check) const;
  [[nodiscard]] bool always_passes(const Inst& check) const;

  // These give a value its first type in this walk: one of this function, and one of an outer one.
  void define(ValueId value, const Type& type);
  void inherit(ValueId value, const Type& type);
  // These return false if that cannot be.
  bool assume(const Fact& fact);
  bool assume_condition(ValueId condition, bool holds);
  void assume_passed(ValueId check);
  // Says what else is known once a value is found to be true, or false.
  void imply(ValueId condition, Facts if_true, Facts if_false);

  // A variable is a cell or a global. A load gives the value that it is known to hold, if any,
  // and the two share their facts from then on.
  void store(const Inst& access, ValueId value);
  void make_cell(ValueId cell, ValueId value) { hold(cell.index, original(value)); }
  ValueId load(ValueId id);
  [[nodiscard]] bool is_copy(ValueId load) const { return original(load) != load; }

  void forget_contents() { epochs.contents = ++clock_; }
  void forget_variables() { epochs.variables = ++clock_; }

  [[nodiscard]] Mark mark() const;
  void forget_since(const Mark& mark);
  // The earliest of the facts that are newer than a mark.
  [[nodiscard]] Facts learned_since(const Mark& mark) const;
  [[nodiscard]] bool has_learned_since(const Mark& mark, ValueId value) const;

  Epochs epochs;

 private:
  // An index, and the object whose length it is below.
  using Bound = std::pair<ValueId, ValueId>;

  struct Entry {
    Type type = {};
    ValueId same = {};  // if set, the earlier value that this one is, and nothing else counts
    ValueId cause = {};
    uint32_t walk = 0;
    uint32_t epoch = 0;
    uint32_t depth = 0;  // of the trail, once it was pushed
  };
  struct Holding {
    ValueId value = {};
    uint32_t epoch = 0;
  };
  struct Implication {
    uint32_t walk;
    uint32_t epoch;
    std::array<Facts, 2> facts;  // by the truth of the condition
  };

  // Null for a value that was made after the facts were set up, or that this walk has not met.
  [[nodiscard]] const Entry* find(ValueId value) const;
  [[nodiscard]] ValueId original(ValueId value) const;
  [[nodiscard]] Bound bound(ValueId index, ValueId length) const;
  [[nodiscard]] size_t variable_of(const Inst& access) const;
  void hold(size_t variable, ValueId value);
  void assume_below(ValueId index, ValueId length);
  bool assume_implied(ValueId condition, bool holds);
  bool assume_identity(ValueId test, ValueId left, ValueId right, bool holds);
  bool assume_relation(ValueId test, ValueId left, Relation relation, ValueId right);
  void assume_still_counting(ValueId test);

  const Program& program_;
  Definitions& definitions_;
  std::unordered_map<ValueId, CountedLoop> counted_loops_;
  uint32_t clock_ = 0;
  uint32_t walk_ = 0;

  Table<ValueId, Entry> entries_;
  std::vector<std::pair<ValueId, Entry>> trail_;
  std::set<Bound> bounds_;
  std::vector<Bound> bound_trail_;
  std::vector<Holding> holdings_;  // of each cell, and then of each global
  std::vector<std::pair<size_t, Holding>> holding_trail_;
  std::unordered_map<ValueId, Implication> implications_;
};

}  // namespace jird::ir
