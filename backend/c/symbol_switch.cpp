#include "backend/c/symbol_switch.h"

#include <bit>
#include <map>
#include <optional>
#include <string>

#include "backend/c/steps.h"
#include "runtime/runtime.h"

namespace jird::c {
namespace {

// A shorter chain is as quick as the jump through a table.
constexpr size_t kFewestCases = 12;

struct Comparison {
  size_t block;
  ir::ValueId subject;
  ir::ValueId symbol;
  int64_t hash;
};

// The one that a block ends by branching on.
std::optional<Comparison> comparison_in(const ir::Program& program, const vm::Segment& segment,
                                        size_t block) {
  const vm::Ending& ending = segment.blocks[block].ending;
  if (!ending.condition_is_private || !program[ending.condition].is_prim(PrimId::eq_p)) {
    return std::nullopt;
  }
  const std::vector<ir::ValueId>& args = program[ending.condition].args;
  for (const size_t side : {0, 1}) {
    const std::optional<Value> constant = program.constant_value(args[side]);
    if (constant && jird_is_kind(*constant, JIRD_SYMBOL) && is_interned(*constant)) {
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
                                           next->subject == chain[0].subject);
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
  if (chain.size() < kFewestCases) return;
  const std::vector<vm::Step>& steps = segment.blocks[first].steps;
  write_steps(out, segment, {.steps = {steps.begin(), steps.end() - 1}});

  const std::string subject = out.boxed(chain[0].subject);
  const size_t mask = std::bit_ceil(2 * chain.size()) - 1;
  std::map<size_t, std::string> cases;
  for (const Comparison& comparison : chain) {
    cases[comparison.hash & mask] +=
        fmt::format("if ({} == {}) goto {}{}; ", subject, out.boxed(comparison.symbol), out.series,
                    segment.blocks[comparison.block].ending.block);
    is_written[comparison.block] = true;
  }
  out.line("if (jird_is_kind({0}, JIRD_SYMBOL)) switch (jird_fields({0})[1] >> 3 & {1}) {{",
           subject, mask);
  for (const auto& [hash, tests] : cases) out.line("case {}: {}break;", hash, tests);
  out.line("}} goto {}{};", out.series, segment.blocks[chain.back().block].ending.otherwise);
}

}  // namespace jird::c
