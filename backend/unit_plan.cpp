#include "backend/unit_plan.h"

#include <array>
#include <utility>

#include "backend/c/debug_info.h"
#include "backend/c/units.h"
#include "backend/externals.h"
#include "backend/lower.h"
#include "middle/build_ssa.h"
#include "middle/pipeline.h"

namespace jird {
namespace {

// Room for `map` and its like, which the inliner turns into loops.
constexpr size_t kCopyLimit = 120;

}  // namespace

bool is_in_prelude_unit(std::string_view id) {
  return id.starts_with("jird/") || id.starts_with("scheme/") || id.starts_with("gerbil/");
}

UnitPlan::UnitPlan(std::string tag, std::function<bool(Module&)> is_elsewhere)
    : options{.tag = std::move(tag)},
      linker_(std::make_unique<Linker>(OpenWorld{std::move(is_elsewhere), kCopyLimit})) {}

void UnitPlan::link(std::span<Module* const> roots) {
  source = linker_->link_whole(roots);
  for (const Module* module : linker_->modules()) {
    (linker_->is_provided(*module) ? options.imports : options.modules).push_back(module);
  }
}

CProgram UnitPlan::emit_c(Datums& datums, const SourceMap& sources, bool optimize,
                          bool has_lines) const {
  ir::Program program(datums);
  ir::build_ssa(source, sources, program);
  if (has_lines) c::keep_procedures_apart(program);
  ir::run_pipeline(program, {.optimize = optimize});
  vm::Code code = vm::lower(program);
  code.has_lines = has_lines;
  return {.units = c::write_units(program, std::move(code), sources, optimize, &options),
          .externals = externals_of(program)};
}

UnitPlan UnitPlan::for_prelude(std::vector<Module*> modules) {
  UnitPlan plan("prelude", [](Module&) { return false; });
  modules.insert(modules.begin(), &plan.linker_->primitives());
  plan.link(modules);
  return plan;
}

UnitPlan UnitPlan::for_library(Module& module) {
  UnitPlan plan("library", [&](Module& other) { return other.path != module.path; });
  plan.link(std::array{&module});
  return plan;
}

UnitPlan UnitPlan::for_program(Module& program) {
  UnitPlan plan("program",
                [](Module& other) { return other.is_stdlib && is_in_prelude_unit(other.id); });
  plan.link(std::array{&program});
  if (!program.is_gerbil) plan.source.private_module = &program;
  return plan;
}

}  // namespace jird
