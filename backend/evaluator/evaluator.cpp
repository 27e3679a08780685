#include "backend/evaluator/evaluator.h"

#include <cstdlib>

#include "backend/bytecode/load.h"
#include "backend/lower.h"
#include "middle/build_ssa.h"
#include "middle/pipeline.h"
#include "runtime/state.h"

namespace jird {

Value Evaluator::compile(Module& module, ast::Node* result) {
  return load(linker_.link(module, result));
}

Value Evaluator::compile_program(Module& module) {
  ast::Program source = linker_.link(module);
  source.private_module = &module;
  return load(std::move(source));
}

Value Evaluator::load(ast::Program source) {
  source.is_open = true;
  ir::Program program(datums_);
  ir::build_ssa(source, sources_, program);
  ir::run_pipeline(program, {.verify_each = std::getenv("JIRD_VERIFY_IR") != nullptr});
  ir::Table<ir::GlobalId, Value*> slots(program.globals.size());
  for (ir::GlobalId id{0}; id.index < program.globals.size(); ++id.index) {
    if (const ast::Variable* variable = program.globals[id].shared) slots[id] = slot_of(*variable);
  }
  return bytecode::load(program, vm::lower(program), sources_, slots);
}

Value* Evaluator::slot_of(const ast::Variable& variable) {
  constexpr size_t kBlockSlots = 256;
  const size_t position = slots_.size() % kBlockSlots;
  Value*& slot = slots_[&variable];
  if (slot != nullptr) return slot;
  if (position == 0) {
    slot_blocks_.emplace_back(kBlockSlots, JIRD_UNDEFINED);
    state_of(datums_.vm()).host_roots.ranges.emplace_back(slot_blocks_.back());
  }
  return slot = &slot_blocks_.back()[position];
}

}  // namespace jird
