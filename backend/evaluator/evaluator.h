// Runs modules and expressions inside the compiler's own process.
#pragma once

#include <deque>

#include "backend/evaluator/native_units.h"
#include "frontend/runner.h"
#include "middle/linker.h"

namespace jird {

class Evaluator final : public Runner {
 public:
  // `native_dir` has the shared objects of library modules.
  Evaluator(SourceMap& sources, Datums& datums, std::filesystem::path native_dir);

  Value compile(Module& module, ast::Node* result) override;
  // The same for the main module. With JIRD_CLOSED_WORLD it is linked as an executable would be.
  Value compile_program(Module& module, bool optimize = true);

  NativeUnits& native_units() { return native_units_; }

 private:
  Value load(const LinkedProgram& source, bool optimize = true);
  bool provide(Module& module);
  Value* slot_of(const ast::Variable& variable);

  SourceMap& sources_;
  Datums& datums_;
  std::filesystem::path external_dir_;
  NativeUnits native_units_;
  // Its steps start the native code of the user's modules.
  Module starts_;
  ast::Store start_nodes_;
  Linker linker_;
  std::unordered_map<const ast::Variable*, Value*> slots_;
  std::deque<std::vector<Value>> slot_blocks_;
};

}  // namespace jird
