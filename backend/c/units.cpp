#include "backend/c/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "backend/c/segment.h"
#include "runtime/symbols.h"

namespace jird::c {
namespace {

// Starting clang costs about as much as ten segments, and an edit recompiles a whole unit.
constexpr size_t kSegmentsPerUnit = 128;
constexpr size_t kSegmentsWorthSplitting = 48;
constexpr std::string_view kInclude = "#include \"runtime/abi/jird.h\"\n\n";

struct Unit {
  Declarations declarations;
  std::string code;
};

}  // namespace

std::vector<CUnit> write_units(const ir::Program& program, const vm::Code& code,
                               const SourceMap& sources, bool optimize) {
  Statics statics(program, code, sources);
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
  for (const ir::FunctionId function : functions) {
    const vm::Procedure& procedure = code.procedures[function];
    for (vm::SegmentId id = procedure.first; id != procedure.end; ++id.index) {
      const size_t part = (id.index - procedure.first.index) / kSegmentsPerUnit;
      Unit& unit =
          units[code.segments[id].runs_once
                    ? fmt::format("once-{}", part / 8)
                    : fmt::format("code-{}",
                                  (hash_text(statics.name_of(function)) + part) % unit_count)];
      unit.code += write_segment(program, code, id, statics, unit.declarations);
    }
  }

  std::vector<CUnit> result;
  for (const auto& [name, unit] : units) {
    std::string text(kInclude);
    for (const std::string& declaration : unit.declarations) text += declaration + '\n';
    result.push_back({name, text + '\n' + unit.code, optimize && name.starts_with("code")});
  }
  result.push_back({"data", std::string(kInclude) + statics.data_unit(), false});
  return result;
}

}  // namespace jird::c
