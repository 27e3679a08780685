// Runs modules and expressions inside the compiler's own process.
#pragma once

#include <deque>

#include "frontend/runner.h"
#include "middle/linker.h"

namespace jird {

class Evaluator final : public Runner {
 public:
  Evaluator(SourceMap& sources, Datums& datums) : sources_(sources), datums_(datums) {}

  Value compile(Module& module, ast::Node* result) override;
  // The same for a main module, whose own variables no later code can name.
  Value compile_program(Module& module);

 private:
  Value load(ast::Program source);
  Value* slot_of(const ast::Variable& variable);

  SourceMap& sources_;
  Datums& datums_;
  Linker linker_;
  std::unordered_map<const ast::Variable*, Value*> slots_;
  std::deque<std::vector<Value>> slot_blocks_;
};

}  // namespace jird
