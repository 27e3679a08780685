#include "middle/ssa_variable.h"

namespace jird::ir {

ValueId SsaVariable::at_exit(uint32_t block) {
  const auto given = at_exit_.find(block);
  return given != at_exit_.end() ? given->second : at_entry(block);
}

ValueId SsaVariable::at_entry(uint32_t block) {
  if (const auto known = at_entry_.find(block); known != at_entry_.end()) return known->second;
  const std::vector<uint32_t>& sources = graph_.predecessors[block];
  if (sources.size() == 1) {
    const ValueId value = at_exit(sources[0]);
    return at_entry_[block] = value;
  }
  const ValueId param = at_entry_[block] = program_.add_param(graph_.blocks[block]);
  for (const uint32_t source : sources) {
    const ValueId value = at_exit(source);
    program_[graph_.blocks[source]].exit.args.push_back(value);
  }
  return param;
}

}  // namespace jird::ir
