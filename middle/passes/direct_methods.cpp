// Where all the classes and all the methods of a name are known, and bound before a call can run,
// the call becomes tests for the receiver's class that lead to direct calls. So methods are inlined
// and typed like other procedures, and a known class decides the tests.
#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "middle/emitter.h"
#include "middle/hierarchy.h"
#include "middle/passes/method_survey.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

// Beyond this, a look in the cache is quicker than the tests.
constexpr size_t kMaxTests = 8;

using Definition = Selector::Definition;
using Descendants = std::unordered_map<Value, std::vector<Value>>;  // each type among its own

struct Case {
  Value type;
  const Definition* method;  // null if no class of the type's line has one
};
// The first case whose type the receiver has is the one that holds.
using Cases = std::vector<Case>;

class Resolver {
 public:
  Resolver(Program& program, const Descendants& descendants, const Selector& selector)
      : program_(program), descendants_(descendants), selector_(selector) {
    for (const Definition& definition : selector.definitions)
      latest_[definition.type] = &definition;
  }

  // Returns whether it is sure to find no defined method at run time.
  bool resolve(const Selector::Lookup& lookup) {
    const Inst& inst = program_[lookup.inst];
    const std::optional<Value> after = program_.constant_value(inst.args[2]);
    if (!after) return false;
    const Inst& receiver = program_[inst.args[0]];
    const std::optional<Value> made =
        receiver.is_prim(PrimId::record) ? program_.constant_value(receiver.args[0]) : std::nullopt;
    if (made) {
      const Definition* method = find(*made, *after);
      if (method == nullptr) return true;
      if (method->moment < lookup.earliest) program_.replace(lookup.inst, method->procedure);
      return method->moment < lookup.earliest;
    }
    if (selector_.definitions.back().moment > lookup.earliest) return false;
    const auto [known, is_new] = cases_.try_emplace(*after);
    std::optional<Cases>& cases = known->second;
    if (is_new) cases = find_cases(*after);
    if (cases) branch_by_class(lookup, *cases);
    return cases.has_value();
  }

 private:
  [[nodiscard]] const Definition* find(Value type, Value after) const {
    bool has_started = after == JIRD_FALSE;
    for (const Value owner : line_of(type) | std::views::reverse) {
      const auto found = latest_.find(owner);
      if (has_started && found != latest_.end()) return found->second;
      has_started |= owner == after;
    }
    return nullptr;
  }

  // A class needs a case unless those of its ancestors give it the right method.
  [[nodiscard]] std::optional<Cases> find_cases(Value after) const {
    std::vector<Value> types;
    if (after != JIRD_FALSE) types = descendants_.at(after);
    std::unordered_set<Value> seen;
    for (const Definition& definition : selector_.definitions) {
      if (after != JIRD_FALSE || seen.contains(definition.type)) continue;
      for (const Value type : descendants_.at(definition.type)) {
        if (seen.insert(type).second) types.push_back(type);
      }
    }
    std::ranges::sort(types, {}, [](Value type) { return line_of(type).size(); });
    Cases cases;
    for (const Value type : types) {
      const auto taken = std::ranges::find_if(
          cases, [&](const Case& other) { return jird_is_subtype(type, other.type); });
      const Definition* method = find(type, after);
      if (method == (taken == cases.end() ? nullptr : taken->method)) continue;
      if (cases.size() == kMaxTests) return std::nullopt;
      cases.insert(cases.begin(), {type, method});
    }
    return cases;
  }

  // Whether all that is left of the block is to check the method and call it.
  [[nodiscard]] bool only_calls(const Block& rest, ValueId method) const {
    return rest.exit.kind == ExitKind::Call && rest.exit.args[0] == method &&
           std::ranges::all_of(rest.insts, [&](ValueId id) {
             return program_[id].is_check() && program_[id].args[0] == method;
           });
  }

  void branch_by_class(const Selector::Lookup& lookup, const Cases& cases) {
    const Inst inst = program_[lookup.inst];
    const std::vector<ValueId>& insts = program_[lookup.block].insts;
    const BlockId rest = split_block(program_, lookup.block,
                                     std::ranges::find(insts, lookup.inst) - insts.begin() + 1);
    program_[lookup.block].insts.pop_back();
    const Exit call = program_[rest].exit;
    const bool is_called = only_calls(program_[rest], lookup.inst);
    program_.replace(lookup.inst, program_.add_param(rest));

    Emitter code(program_, lookup.block);
    code.origin = inst.origin;
    const auto go_on_with = [&](ValueId method) {
      if (!is_called)
        return code.finish({.kind = ExitKind::Jump, .args = {method}, .target = rest});
      Exit own = call;
      own.args[0] = method;
      if (call.is_tail_call()) return code.finish(std::move(own));
      const ValueId result = code.call(std::move(own));
      code.finish({.kind = ExitKind::Jump, .args = {result}, .target = call.target});
    };
    const auto search = [&] {
      const ValueId found =
          code.call({.kind = ExitKind::Call,
                     .args = {inst.args[3], inst.args[0], inst.args[1], inst.args[2]}});
      // With no method left to find, the search for one to call raises an error.
      if (!is_called || selector_.is_bound_to_others) go_on_with(found);
    };
    for (const Case& known : cases) {
      const ValueId fits =
          code.prim(PrimId::record_p, {inst.args[0], program_.constant(known.type)});
      const BlockId yes = program_.add_block();
      const BlockId no = program_.add_block();
      code.finish({.kind = ExitKind::Branch, .args = {fits}, .target = yes, .otherwise = no});
      code.block = yes;
      if (known.method != nullptr) {
        go_on_with(known.method->procedure);
      } else {
        search();
      }
      code.block = no;
    }
    search();
  }

  Program& program_;
  const Descendants& descendants_;
  const Selector& selector_;
  std::unordered_map<Value, const Definition*> latest_;
  std::unordered_map<Value, std::optional<Cases>> cases_;  // by the type that they come after
};

}  // namespace

void call_methods_directly(Program& program) {
  if (!program.has_all_subclasses) return;
  const MethodSurvey survey = survey_methods(program);
  Descendants descendants;
  for (const Value type : constant_types(program)) {
    for (const Value ancestor : line_of(type)) descendants[ancestor].push_back(type);
  }
  std::vector<std::pair<Selector::Lookup, Resolver*>> lookups;
  std::map<ValueId, Resolver> resolvers;
  std::unordered_set<const Resolver*> needed;
  for (const auto& [name, selector] : survey.selectors) {
    Resolver& resolver = resolvers.try_emplace(name, program, descendants, selector).first->second;
    const bool is_known =
        !survey.binds_any && !selector.is_bound_otherwise && !selector.definitions.empty();
    if (survey.looks_up_any || (!is_known && !selector.lookups.empty())) needed.insert(&resolver);
    if (!is_known) continue;
    for (const Selector::Lookup& lookup : selector.lookups) lookups.emplace_back(lookup, &resolver);
  }
  // A block is split at its last lookup first, so that the others stay where they are.
  std::ranges::sort(lookups, std::greater(), [](const auto& entry) { return entry.first.inst; });
  for (const auto& [lookup, resolver] : lookups) {
    if (!resolver->resolve(lookup)) needed.insert(resolver);
  }
  // A binding that no lookup finds still has to fail if it is a second one.
  for (const auto& [name, selector] : survey.selectors) {
    if (needed.contains(&resolvers.at(name))) continue;
    for (const Definition& definition : selector.definitions) {
      const ValueId placeholder = program.constant(JIRD_TRUE);
      program[definition.inst].args[2] = placeholder;
    }
  }
  program.refresh();
}

}  // namespace jird::ir
