#pragma once

#include <unordered_map>

#include "middle/graph.h"

namespace jird::ir {

// A variable that several blocks give a value. Reading it adds block parameters where paths meet,
// after Braun et al., "Simple and Efficient Construction of Static Single Assignment Form" (2013).
// `simplify` removes those that turn out to get one value.
class SsaVariable {
 public:
  SsaVariable(Program& program, const FlowGraph& graph) : program_(program), graph_(graph) {}

  // Call this for every such block before any read.
  void set_at_exit(uint32_t block, ValueId value) { at_exit_[block] = value; }
  // Every path to the block must have given it a value.
  ValueId at_entry(uint32_t block);

 private:
  ValueId at_exit(uint32_t block);

  Program& program_;
  const FlowGraph& graph_;
  std::unordered_map<uint32_t, ValueId> at_entry_;
  std::unordered_map<uint32_t, ValueId> at_exit_;
};

}  // namespace jird::ir
