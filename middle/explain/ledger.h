// Follows the checks of one source file through the passes.
#pragma once

#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "middle/explain/row.h"
#include "middle/explain/subject.h"
#include "middle/flow/constant_classes.h"

namespace jird::ir {

// Make it before the program is built, call `open` before the passes, and `close` after them.
class Ledger {
 public:
  Ledger(Program& program, Subject subject);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  ~Ledger();

  void open();
  Explanation close();

 private:
  void adopt(const Origin& call, std::span<const BlockId> copies);
  uint32_t copy_row(uint32_t original, uint32_t call);
  void record(const Verdict& verdict);
  void find_survivors();
  void add_checks_of_callees();

  Program& program_;
  Subject subject_;
  std::vector<Row> rows_;
  std::optional<ConstantClasses> classes_;  // made once the passes know which have subclasses
  std::unordered_set<ValueId> parameters_;  // of functions, as they were written
  std::unordered_set<ValueId> results_;     // of calls
};

}  // namespace jird::ir
