#include "middle/pipeline.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <stdexcept>

#include "middle/analysis.h"
#include "middle/passes/keywords.h"
#include "middle/passes/passes.h"
#include "middle/verifier.h"

namespace jird::ir {
namespace {

template <void (*... Steps)(Program&)>
void in_turn(Program& program) {
  (Steps(program), ...);
}

// The passes mostly wait for memory. Whoever follows the checks knows values by their numbers.
void compact(Program& program) {
  if (is_large(program) && !program.on_verdict) program.compact();
}

constexpr auto kPipeline = std::to_array<Pass>({
    {.name = "ssa", .run = in_turn<>, .required = true},
    {.name = "waits", .run = let_ports_wait, .required = true},
    {.name = "classes", .run = in_turn<find_entries, close_classes, call_methods_directly>},
    {.name = "methods", .run = lower_method_lookups, .required = true},
    {.name = "keywords", .run = sort_known_arguments},
    {.name = "known-calls", .run = resolve_known_calls, .required = true},
    {.name = "simplify", .run = in_turn<simplify, compact>},
    // Before `contify`, which would merge an entry with its body.
    {.name = "entries", .run = inline_entries},
    // A loop is no longer recursive once it is blocks, so it can be inlined.
    {.name = "contify", .run = in_turn<contify, simplify>},
    {.name = "inline", .run = in_turn<inline_calls, simplify>},
    // A procedure that was an argument is now called in one place.
    {.name = "contify-2", .run = in_turn<contify, simplify, compact>},
    {.name = "specialize", .run = specialize_calls},
    // A program that only escapes has no call/cc left, which frees `tail-cons` and `scalars`.
    {.name = "escapes", .run = jump_for_escapes},
    {.name = "tail-cons", .run = loop_for_conses},
    {.name = "peel", .run = peel_base_cases},
    {.name = "inline-2", .run = in_turn<inline_calls, simplify, contify>},
    // Types flow round a loop only once its assigned variables are parameters.
    {.name = "scalars", .run = in_turn<replace_scalars, simplify>},
    {.name = "hoist", .run = hoist_closed_procedures},
    {.name = "types", .run = in_turn<compact, flow_types, simplify, compact>},
    // Without their checks more functions are small, and more objects are only read.
    {.name = "inline-3", .run = in_turn<inline_calls, simplify, contify>},
    {.name = "initialize", .run = initialize_records},
    {.name = "views", .run = unwrap_views},
    {.name = "scalars-2", .run = in_turn<replace_scalars, simplify>},
    {.name = "members", .run = compare_members},
    {.name = "names", .run = share_symbol_names},
    {.name = "loads", .run = forward_loads},
    {.name = "types-2", .run = in_turn<flow_types_again, simplify>},
    {.name = "unroll", .run = unroll_recursion},
    // It needs to know what is still in doubt, and flow typing does the rest.
    {.name = "speculate", .run = speculate},
    {.name = "types-3", .run = in_turn<simplify, compact, flow_types_finally, simplify>},
    // No pass that knows about fields may follow it.
    {.name = "flonum-slots", .run = unbox_flonum_slots},
    {.name = "closures", .run = in_turn<pack_deep_nests, convert_closures>, .required = true},
    {.name = "guess", .run = guess_callees, .is_for_native_code = true},
    {.name = "sites", .run = keep_sites, .required = true},
    {.name = "split", .run = split_long_code, .required = true},
});

void check(const Program& program, std::string_view pass) {
  if (const auto problem = verify(program)) {
    throw std::logic_error("after the pass `" + std::string(pass) + "`: " + *problem);
  }
}

}  // namespace

std::span<const Pass> pipeline() { return kPipeline; }

bool Pass::answers_to(std::string_view wanted) const {
  const bool is_numbered = std::isdigit(name.back()) != 0;
  return name == wanted || (is_numbered && name.substr(0, name.rfind('-')) == wanted);
}

void run_pipeline(Program& program, const PipelineOptions& options) {
  const bool verifies_each = std::getenv("JIRD_VERIFY_IR") != nullptr;
  bool started = options.first.empty();
  for (const Pass& pass : kPipeline) {
    started |= pass.name == options.first;
    const bool is_skipped = std::ranges::any_of(
        options.skipped, [&](std::string_view name) { return pass.answers_to(name); });
    const bool suits = !(pass.is_for_native_code && options.makes_bytecode);
    const bool runs = started && (pass.required || (options.optimize && suits && !is_skipped));
    if (runs) pass.run(program);
    const bool is_last = pass.name == options.last || &pass == &kPipeline.back();
    if (verifies_each || is_last) check(program, pass.name);
    if (runs && options.on_finish) options.on_finish(pass.name);
    if (is_last) break;
  }
}

}  // namespace jird::ir
