#include "middle/passes/class_cases.h"

#include <algorithm>
#include <map>
#include <utility>

#include "middle/hierarchy.h"

namespace jird::ir {
namespace {

// Beyond this, a look in the cache is quicker than the tests.
constexpr size_t kMaxTests = 8;

// Whether all that is left of the block is to check the method and call it.
bool only_calls(const Program& program, const Block& rest, ValueId method) {
  return rest.exit.kind == ExitKind::Call && rest.exit.args[0] == method &&
         std::ranges::all_of(rest.insts, [&](ValueId id) {
           return program[id].is_check() && program[id].args[0] == method;
         });
}

}  // namespace

// A class needs a case unless those of its ancestors give it the right method.
std::optional<Cases> find_cases(std::span<const Value> types,
                                const std::function<ValueId(Value)>& method_of) {
  std::multimap<size_t, Value> by_depth;
  for (const Value type : types) by_depth.emplace(line_of(type).size(), type);
  Cases cases;
  for (const auto& [depth, type] : by_depth) {
    const auto taken = std::ranges::find_if(
        cases, [type = type](const Case& other) { return jird_is_subtype(type, other.type); });
    const ValueId method = method_of(type);
    if (method == (taken == cases.end() ? ValueId() : taken->method)) continue;
    if (cases.size() == kMaxTests) return std::nullopt;
    cases.insert(cases.begin(), {type, method});
  }
  return cases;
}

BlockId branch_on_class(Emitter& code, ValueId value, ValueId type) {
  return code.branch(code.prim(PrimId::record_p, {value, type}));
}

BlockId cut_out(Program& program, BlockId block, size_t position) {
  const ValueId id = program[block].insts[position];
  const BlockId rest = split_block(program, block, position + 1);
  program[block].insts.pop_back();
  program[block].exit = {};
  program.replace(id, program.add_param(rest));
  return rest;
}

void branch_by_class(Program& program, BlockId block, size_t position, ValueId receiver,
                     const Cases& cases, const Search& search) {
  const ValueId lookup = program[block].insts[position];
  const BlockId rest = cut_out(program, block, position);
  const Exit call = program[rest].exit;
  const bool is_called = only_calls(program, program[rest], lookup);

  Emitter code(program, block);
  code.origin = program[lookup].origin;
  const auto go_on_with = [&](ValueId known) {
    const ValueId method = known ? known : search(code, is_called);
    if (!method) return;
    if (!is_called) return code.jump(rest, {method});
    Emitter caller(program, code.block);
    caller.origin = call.origin;
    Exit own = call;
    own.args[0] = method;
    if (call.is_tail_call()) return caller.finish(std::move(own));
    const ValueId result = caller.call(std::move(own));
    caller.jump(call.target, {result});
  };
  for (const Case& known : cases) {
    const BlockId other = branch_on_class(code, receiver, program.constant(known.type));
    go_on_with(known.method);
    code.block = other;
  }
  go_on_with({});
}

}  // namespace jird::ir
