// Where all the classes and all the methods of a name are known, and bound before a call can run,
// the call becomes tests for the receiver's class that lead to direct calls. So methods are inlined
// and typed like other procedures, and a known class decides the tests.
#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "middle/hierarchy.h"
#include "middle/passes/class_cases.h"
#include "middle/passes/method_survey.h"
#include "middle/passes/passes.h"
#include "middle/passes/views.h"

namespace jird::ir {
namespace {

using Definition = Selector::Definition;
using Descendants = std::unordered_map<Value, std::vector<Value>>;  // each type among its own

class Resolver {
 public:
  Resolver(Program& program, const Descendants& descendants, const Selector& selector)
      : program_(program), descendants_(descendants), selector_(selector) {}

  // Returns whether it is sure to find no defined method at run time.
  bool resolve(const Selector::Lookup& lookup) {
    const Inst& inst = program_[lookup.inst];
    const std::optional<Value> after = program_.constant_value(inst.args[2]);
    if (!after) return false;
    const Inst& receiver = program_[inst.args[0]];
    const std::optional<Value> made =
        receiver.is_prim(PrimId::record) ? program_.constant_value(receiver.args[0]) : std::nullopt;
    if (made) {
      const Definition* method = selector_.find(*made, *after);
      if (method == nullptr) return true;
      if (method->moment < lookup.earliest) program_.replace(lookup.inst, method->procedure);
      return method->moment < lookup.earliest;
    }
    if (selector_.definitions.back().moment > lookup.earliest) return false;
    const auto [known, is_new] = cases_.try_emplace(*after);
    std::optional<Cases>& cases = known->second;
    if (is_new) cases = cases_after(*after);
    if (cases) branch(lookup, *cases);
    return cases.has_value();
  }

 private:
  [[nodiscard]] std::optional<Cases> cases_after(Value after) const {
    std::vector<Value> types;
    if (after != JIRD_FALSE) types = descendants_.at(after);
    std::unordered_set<Value> seen;
    for (const Definition& definition : selector_.definitions) {
      if (after != JIRD_FALSE || seen.contains(definition.type)) continue;
      for (const Value type : descendants_.at(definition.type)) {
        if (seen.insert(type).second) types.push_back(type);
      }
    }
    return find_cases(types, [&](Value type) {
      const Definition* method = selector_.find(type, after);
      return method != nullptr ? method->procedure : ValueId();
    });
  }

  void branch(const Selector::Lookup& lookup, const Cases& cases) {
    const std::vector<ValueId> args = program_[lookup.inst].args;
    const std::vector<ValueId>& insts = program_[lookup.block].insts;
    const auto search = [&](Emitter& code, bool is_called) {
      const ValueId found =
          code.call({.kind = ExitKind::Call, .args = {args[3], args[0], args[1], args[2]}});
      // With no method left to find, the search for one to call raises an error.
      return !is_called || selector_.is_bound_to_others ? found : ValueId();
    };
    branch_by_class(program_, lookup.block, std::ranges::find(insts, lookup.inst) - insts.begin(),
                    args[0], cases, search);
  }

  Program& program_;
  const Descendants& descendants_;
  const Selector& selector_;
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
  if (!survey.interfaces.empty()) {
    program.refresh();
    for (const ValueId name : resolve_views(program, survey)) needed.insert(&resolvers.at(name));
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
