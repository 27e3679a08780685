#include "backend/c/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "backend/c/entry.h"
#include "backend/c/segment.h"
#include "runtime/symbols.h"

namespace jird::c {
namespace {

// Starting clang costs about as much as ten segments, and an edit recompiles a whole unit.
constexpr size_t kSegmentsPerUnit = 128;
constexpr size_t kSegmentsWorthSplitting = 48;

struct Unit {
  Declarations declarations;
  std::string code;
};

// Most variables of the library hold a static value, which they may as well have from the start.
void preset_globals(const ir::Program& program, vm::Code& code, Statics& statics) {
  const auto presets = [&](const vm::Step& step) {
    const ir::Inst& inst = program[step.value];
    if (step.slot || inst.op != ir::Op::GlobalSet || !program[inst.args[0]].floats) return false;
    const ast::Variable* variable = program.globals[inst.global].shared;
    if (variable == nullptr || variable->assigned || !variable->module->is_stdlib) return false;
    statics.preset(inst.global, inst.args[0]);
    return true;
  };
  const vm::Procedure& main = code.procedures[program.main];
  for (vm::SegmentId id = main.first; id != main.end; ++id.index) {
    for (vm::Block& block : code.segments[id].blocks) std::erase_if(block.steps, presets);
  }
}

}  // namespace

std::vector<CUnit> write_units(const ir::Program& program, vm::Code code, const SourceMap& sources,
                               bool optimize, const UnitOptions* unit_options) {
  Statics statics(program, code, unit_options);
  Sites sites(program, sources, statics);
  preset_globals(program, code, statics);
  const ir::Table<vm::SegmentId, Group> groups = group_segments(program, code, optimize);
  std::vector<ir::FunctionId> functions = program.live;
  std::ranges::sort(functions, {}, [&](ir::FunctionId function) -> const std::string& {
    return statics.name_of(function);
  });

  // A procedure's unit depends on its name, and on a count that changes only when the program
  // doubles.
  const size_t size = code.segments.size();
  const size_t unit_count =
      std::bit_ceil(size / kSegmentsPerUnit + (size < kSegmentsWorthSplitting ? 1 : 2));
  std::map<std::string, Unit> units;
  const auto code_unit = [&](ir::FunctionId function, size_t part) -> Unit& {
    return units[fmt::format("code-{}",
                             (hash_text(statics.name_of(function)) + part) % unit_count)];
  };
  for (const ir::FunctionId function : functions) {
    const vm::Procedure& procedure = code.procedures[function];
    for (vm::SegmentId id = procedure.first; id != procedure.end; ++id.index) {
      if (groups[id].empty()) continue;
      const size_t part = (id.index - procedure.first.index) / kSegmentsPerUnit;
      Unit& unit = code.segments[id].runs_once ? units[fmt::format("once-{}", part / 8)]
                                               : code_unit(function, part);
      unit.code += write_group(program, code, groups[id], statics, sites, unit.declarations);
    }
  }
  // These tables may name more constants, so they come before the choosers.
  Declarations declarations;
  const std::string entry = unit_options != nullptr
                                ? write_unit_tables(program, statics, *unit_options, declarations)
                                : write_main(program, code, statics, declarations);
  for (const Statics::Chooser& chooser : statics.choosers()) {
    Unit& unit = code_unit(chooser.home, 0);
    unit.code += write_chooser(program, code, chooser, statics, sites, unit.declarations);
  }
  const std::string names = write_procedure_names(program, code, statics, declarations);

  std::vector<CUnit> result;
  for (const auto& [name, unit] : units) {
    std::string text(kUnitHeader);
    for (const std::string& declaration : unit.declarations) text += declaration + '\n';
    result.push_back({name, text + '\n' + unit.code, optimize && name.starts_with("code")});
  }
  result.push_back({"data",
                    std::string(kUnitHeader) + statics.definitions(std::move(declarations)) +
                        names + entry + sites.definitions(),
                    false});
  if (unit_options != nullptr) {
    result.push_back({"stamp", std::string(kUnitHeader) + write_stamp(*unit_options), false});
  }
  return result;
}

}  // namespace jird::c
