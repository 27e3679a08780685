#include "backend/c/symbol_switch.h"

#include <bit>
#include <map>
#include <optional>
#include <string>

#include "backend/c/steps.h"
#include "middle/hierarchy.h"
#include "runtime/runtime.h"

namespace jird::c {
namespace {

// A shorter chain is as quick as the jump through a table.
constexpr size_t kFewestNames = 12;
constexpr size_t kFewestTypes = 6;

struct Comparison {
  size_t block;
  ir::ValueId subject;
  ir::ValueId constant;
  int64_t hash;
  bool is_of_type = false;  // the constant is compared with the subject's record type
};

// The one that a block ends by branching on.
std::optional<Comparison> comparison_in(const ir::Program& program, const vm::Segment& segment,
                                        size_t block) {
  const vm::Ending& ending = segment.blocks[block].ending;
  if (!ending.condition_is_private) return std::nullopt;
  const ir::Inst& test = program[ending.condition];
  const std::vector<ir::ValueId>& args = test.args;
  if (test.is_prim(PrimId::record_p)) {
    const std::optional<Value> type = program.constant_value(args[1]);
    if (!type || !ir::is_leaf(program, *type)) return std::nullopt;
    return Comparison{block, args[0], args[1], type_hash(*type), true};
  }
  if (!test.is_prim(PrimId::eq_p)) return std::nullopt;
  for (const size_t side : {0, 1}) {
    const std::optional<Value> constant = program.constant_value(args[side]);
    if (constant && jird_is_symbolic(*constant) && is_interned(*constant)) {
      return Comparison{block, args[1 - side], args[side],
                        jird_fixnum_value(jird_fields(*constant)[1])};
    }
  }
  return std::nullopt;
}

std::vector<Comparison> find_chain(const ir::Program& program, const vm::Segment& segment,
                                   size_t block) {
  std::vector<Comparison> chain;
  while (const auto next = comparison_in(program, segment, block)) {
    const bool goes_on = chain.empty() || (segment.blocks[block].steps.size() == 1 &&
                                           next->subject == chain[0].subject &&
                                           next->is_of_type == chain[0].is_of_type);
    if (!goes_on) break;
    chain.push_back(*next);
    block = segment.blocks[block].ending.otherwise;
  }
  return chain;
}

}  // namespace

void write_symbol_switch(FunctionWriter& out, const vm::Segment& segment, size_t first,
                         std::vector<bool>& is_written) {
  const std::vector<Comparison> chain = find_chain(out.program, segment, first);
  if (chain.empty() || chain.size() < (chain[0].is_of_type ? kFewestTypes : kFewestNames)) return;
  const bool is_on_type = chain[0].is_of_type;
  const std::vector<vm::Step>& steps = segment.blocks[first].steps;
  write_steps(out, segment, {.steps = {steps.begin(), steps.end() - 1}});

  const std::string subject = out.boxed(chain[0].subject);
  const std::string key = is_on_type ? "JIRD_TYPE_OF(" + subject + ')' : subject;
  const size_t mask = std::bit_ceil(2 * chain.size()) - 1;
  std::map<size_t, std::string> cases;
  for (const Comparison& comparison : chain) {
    cases[comparison.hash & mask] +=
        fmt::format("if ({} == {}) goto {}{}; ", key, out.boxed(comparison.constant), out.series,
                    segment.blocks[comparison.block].ending.block);
    is_written[comparison.block] = true;
  }
  out.line("if ({}({})) switch (jird_fields({})[{}] >> 3 & {}) {{",
           is_on_type ? "jird_is_record" : "jird_is_symbolic", subject, key,
           is_on_type ? "JIRD_TYPE_HASH" : "1", mask);
  for (const auto& [hash, tests] : cases) out.line("case {}: {}break;", hash, tests);
  out.line("}} goto {}{};", out.series, segment.blocks[chain.back().block].ending.otherwise);
}

}  // namespace jird::c
