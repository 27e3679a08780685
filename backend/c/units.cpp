#include "backend/c/units.h"

#include <fmt/core.h>

#include <span>
#include <string>
#include <utility>

#include "backend/c/dealing.h"
#include "backend/c/entry.h"
#include "backend/c/plain_segments.h"
#include "backend/c/segment.h"
#include "runtime/symbols.h"

namespace jird::c {
namespace {

// An edit recompiles a whole unit, and starting clang costs about as much as 15 KB of code.
constexpr size_t kUnitBytes = size_t{160} << 10;
// A small program has smaller units, so that two cores have work.
constexpr size_t kSmallUnitBytes = kUnitBytes / 2;
constexpr size_t kSmallProgramBytes = 2 * kUnitBytes;
// Without its optimizer clang is this much faster.
constexpr size_t kUnoptimizedFactor = 4;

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

// A unit is named after its first function, since its position may change.
void add_code_units(std::span<WrittenFunction> functions, std::string_view kind, size_t unit_bytes,
                    bool optimize, std::vector<CUnit>& units) {
  for (const std::span<WrittenFunction> run : deal(functions, unit_bytes)) {
    units.push_back({fmt::format("{}-{:x}", kind, hash_text(run[0].name)),
                     std::string(kUnitHeader) + join_functions(run), optimize});
  }
}

}  // namespace

std::vector<CUnit> write_units(const ir::Program& program, vm::Code code, const SourceMap& sources,
                               bool optimize, const UnitOptions* unit_options) {
  Statics statics(program, code, sources, unit_options);
  Sites sites(program, sources, statics);
  preset_globals(program, code, statics);
  const ir::Table<vm::SegmentId, Group> groups = group_segments(program, code, optimize);

  const ir::Table<vm::SegmentId, bool> is_plain = find_plain_segments(program, code);
  std::vector<WrittenFunction> repeated;
  std::vector<WrittenFunction> plain;
  for (PieceId at{0}; at.index < statics.pieces().size(); ++at.index) {
    const Piece& piece = statics.pieces()[at];
    for (vm::SegmentId id = piece.first; id != piece.end; ++id.index) {
      if (groups[id].empty()) continue;
      WrittenFunction& out = (is_plain[id] ? plain : repeated).emplace_back();
      out.name = statics.code(id, out.declarations);
      out.starts_piece = id == piece.first;
      out.text = write_group(program, code, groups[id], statics, sites, out.declarations);
    }
  }
  // These tables may name more constants, so they come before the choosers.
  Declarations declarations;
  const std::string entry = unit_options != nullptr
                                ? write_unit_tables(program, statics, *unit_options, declarations)
                                : write_main(program, code, statics, declarations);
  for (const Statics::Chooser& chooser : statics.choosers()) {
    WrittenFunction& out = repeated.emplace_back(WrittenFunction{chooser.name, true});
    out.text = write_chooser(program, code, chooser, statics, sites, out.declarations);
  }
  const std::string names = write_procedure_names(program, code, statics, declarations);

  std::vector<CUnit> result;
  const bool is_small = size_of_text(repeated) < kSmallProgramBytes;
  add_code_units(repeated, "code", is_small ? kSmallUnitBytes : kUnitBytes, optimize, result);
  // Nearly every edit moves a site, and the rest is only with them if it is quick to compile.
  std::string data = statics.definitions(std::move(declarations)) + names + entry;
  const std::string places = sites.definitions();
  if (size_of_text(plain) + data.size() < kUnitBytes) {
    data += join_functions(plain) + places;
  } else {
    add_code_units(plain, "plain", kUnoptimizedFactor * kUnitBytes, false, result);
    result.push_back({"sites", std::string(kUnitHeader) + places, false});
  }
  result.push_back({"data", std::move(data.insert(0, kUnitHeader)), false});
  if (unit_options != nullptr) {
    result.push_back({"stamp", std::string(kUnitHeader) + write_stamp(*unit_options), false});
  }
  return result;
}

}  // namespace jird::c
