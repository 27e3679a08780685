#include "backend/evaluator/evaluator.h"

#include <cstdlib>

#include "backend/bytecode/load.h"
#include "backend/externals.h"
#include "backend/lower.h"
#include "middle/build_ssa.h"
#include "middle/pipeline.h"
#include "runtime/state.h"

namespace jird {

namespace {

// Only what is smaller than a call: anything else runs faster as native code.
constexpr size_t kCopyLimit = 16;

}  // namespace

Evaluator::Evaluator(SourceMap& sources, Datums& datums, std::filesystem::path native_dir)
    : sources_(sources),
      datums_(datums),
      external_dir_(native_dir.parent_path() / "external"),
      native_units_(datums.vm(), std::move(native_dir)),
      linker_({[this](Module& module) { return provide(module); }, kCopyLimit, &starts_}) {
  starts_.is_open = true;
}

bool Evaluator::provide(Module& module) {
  const bool is_native = native_units_.provide(module);
  for (const Value start : native_units_.take_starts()) {
    auto& nodes = start_nodes_.nodes;
    ast::Node& callee = nodes.emplace_back(ast::Node{{}, ast::Constant{datums_.hold(start)}});
    starts_.add_step({nullptr, &nodes.emplace_back(ast::Node{{}, ast::Call{&callee, {}}})});
  }
  return is_native;
}

Value Evaluator::compile(Module& module, ast::Node* result) {
  return load(linker_.link(module, result));
}

Value Evaluator::compile_program(Module& module, bool optimize) {
  if (std::getenv("JIRD_CLOSED_WORLD") != nullptr) {
    const LinkedProgram closed = Linker().link(module);
    if (!closed.needs_evaluator) return load(closed, optimize);
  }
  LinkedProgram source = linker_.link(module);
  // `eval` may import a Gerbil module, even the main one.
  if (!module.is_gerbil) source.private_module = &module;
  return load(source, optimize);
}

Value Evaluator::load(const LinkedProgram& source, bool optimize) {
  ir::Program program(datums_);
  ir::build_ssa(source, sources_, program);
  // Code without a procedure has no loop, and would take longer to optimize than to run.
  ir::run_pipeline(program,
                   {.optimize = optimize && program.live.size() > 1, .makes_bytecode = true});
  load_externals(program, external_dir_);
  ir::Table<ir::GlobalId, Value*> slots(program.globals.size());
  for (ir::GlobalId id{0}; id.index < program.globals.size(); ++id.index) {
    if (const ast::Variable* variable = program.globals[id].shared) slots[id] = slot_of(*variable);
  }
  return bytecode::load(program, vm::lower(program, vm::Target::Bytecode), sources_, slots);
}

Value* Evaluator::slot_of(const ast::Variable& variable) {
  if (Value* native = native_units_.slot_of(variable)) return native;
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
