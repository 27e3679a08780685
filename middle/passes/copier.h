#pragma once

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "middle/ir.h"

namespace jird::ir {

using Renaming = std::unordered_map<ValueId, ValueId>;

// These leave alone the values that the renaming lacks.
void rename_values(std::vector<ValueId>& values, const Renaming& renaming);
void rename_uses(Program& program, BlockId block, const Renaming& renaming);

// Makes one copy of a function's code, with the functions inside it. The copy still refers to the
// original wherever that refers to itself.
class Copier {
 public:
  Copier(Program& program, std::string home) : program_(program), home_(std::move(home)) {}

  // Returns the copies of the function's own blocks, entry first.
  std::vector<BlockId> copy_code(FunctionId function);
  // The caller places its Lambda, or lets it float.
  FunctionId copy_function(FunctionId function);

  // Blames the library code among the copies on a call. `blocks` are the function's own.
  void inherit_origins(const std::vector<BlockId>& blocks, const Origin& call);
  // With those of inner functions.
  [[nodiscard]] const std::vector<BlockId>& all_blocks() const { return all_blocks_; }

 private:
  ValueId copy_inst(ValueId id);
  std::vector<BlockId> copy_blocks(FunctionId function);
  FunctionId add_function_like(FunctionId original, std::vector<BlockId> blocks);

  Program& program_;
  std::string home_;
  Renaming values_;
  std::unordered_map<BlockId, BlockId> blocks_;
  std::vector<BlockId> all_blocks_;
};

// With the functions inside it.
size_t size_of_copy(const Program& program, FunctionId function);

// Puts each Lambda just before the one that maps to it, or lets it float if that one does.
void place_beside(Program& program, const std::unordered_map<ValueId, ValueId>& companions);

}  // namespace jird::ir
