// A view of an interface whose methods are all in sight needs no vector of them: its object's class
// tells which to call. So a cast is a test for a class, and methods are inlined and typed.
#include "middle/passes/views.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "middle/hierarchy.h"
#include "middle/passes/class_cases.h"
#include "middle/passes/method_survey.h"

namespace jird::ir {
namespace {

PrimId row(std::string_view name) { return find_prim(name).value(); }

class CastWriter {
 public:
  CastWriter(Program& program, BlockId block, size_t position)
      : program_(program),
        cast_(program[program[block].insts[position]]),
        code_(program, block),
        done_(cut_out(program, block, position)) {
    code_.origin = cast_.origin;
    if (const auto type = program.constant_value(view_type())) {
      program.view_base = program.constant(line_of(*type)[0]);
    }
    const BlockId raw = branch_on_class(code_, subject(), view_type());
    give(subject());
    code_.block = raw;
  }

  void test_for(const Cases& classes) {
    const ValueId object = unwrapped();
    const BlockId fits = program_.add_block();
    const ValueId known = program_.add_param(fits);
    for (const Case& entry : classes) {
      const BlockId other = branch_on_class(code_, object, program_.constant(entry.type));
      code_.jump(fits, {object});
      code_.block = other;
    }
    fail();
    code_.block = fits;
    give(code_.prim(PrimId::record, {view_type(), known, program_.constant(JIRD_FALSE)}));
  }

  void look_up() {
    const ValueId methods = code_.prim(row("%cached-view-methods"), {subject(), view_type()});
    const BlockId miss = code_.branch(methods, true);
    give(code_.prim(PrimId::record, {view_type(), subject(), methods}));
    code_.block = miss;
    const ValueId found = call(cast_.args[3]);
    const BlockId missing = branch_on_class(code_, found, view_type());
    give(found);
    code_.block = missing;
    fail();
  }

 private:
  [[nodiscard]] ValueId subject() const { return cast_.args[0]; }
  [[nodiscard]] ValueId view_type() const { return cast_.args[1]; }

  void give(ValueId view) { code_.jump(done_, {view}); }

  ValueId call(ValueId procedure) {
    return code_.call(
        {.kind = ExitKind::Call, .args = {procedure, subject(), view_type(), cast_.args[2]}});
  }

  void fail() {
    const ValueId failure = cast_.args[4];
    if (program_.constant_value(failure) == JIRD_FALSE) return give(failure);
    call(failure);
  }

  // The subject, or its object if it is a view of another interface.
  ValueId unwrapped() {
    const BlockId next = program_.add_block();
    const BlockId raw = branch_on_class(code_, subject(), program_.view_base);
    const ValueId object = code_.prim(
        PrimId::record_ref, {subject(), program_.view_base, program_.constant(jird_fixnum(0))});
    code_.jump(next, {object});
    code_.block = raw;
    code_.jump(next, {subject()});
    code_.block = next;
    return program_.add_param(next);
  }

  Program& program_;
  const Inst cast_;  // (x V names find fail)
  Emitter code_;
  BlockId done_;
};

struct Plan {
  Cases classes;  // that satisfy the interface
  std::vector<Cases> methods;
};

bool is_in_sight(const MethodSurvey& survey, const Interface& interface) {
  const auto is_settled = [&](ValueId name) {
    const Selector& selector = survey.selectors.at(name);
    return !selector.is_bound_otherwise && !selector.is_bound_to_others &&
           (selector.definitions.empty() ||
            selector.definitions.back().moment < interface.first_cast);
  };
  // Anything at all satisfies an interface without methods.
  return !survey.binds_any && !survey.looks_up_any && !interface.methods.empty() &&
         std::ranges::all_of(interface.methods, [&](const std::vector<ValueId>& names) {
           return std::ranges::all_of(names, is_settled);
         });
}

std::optional<Plan> make_plan(const MethodSurvey& survey, const Interface& interface,
                              const std::vector<Value>& all_types) {
  const auto method_of = [&](const std::vector<ValueId>& names, Value type) {
    for (const ValueId name : names) {
      if (const auto* method = survey.selectors.at(name).find(type)) return method->procedure;
    }
    return ValueId();
  };
  std::vector<Value> types;
  std::ranges::copy_if(all_types, std::back_inserter(types), [&](Value type) {
    return std::ranges::all_of(interface.methods, [&](const std::vector<ValueId>& names) {
      return static_cast<bool>(method_of(names, type));
    });
  });
  std::optional<Cases> cases = find_cases(types, [](Value) { return ValueId{0}; });
  if (!cases) return std::nullopt;
  Plan plan{std::move(*cases), {}};
  for (const std::vector<ValueId>& names : interface.methods) {
    cases = find_cases(types, [&](Value type) { return method_of(names, type); });
    if (!cases) return std::nullopt;
    plan.methods.push_back(std::move(*cases));
  }
  return plan;
}

void follow_plan(Program& program, const Plan& plan, BlockId block, size_t position) {
  const Inst inst = program[program[block].insts[position]];
  if (is_cast(inst)) return CastWriter(program, block, position).test_for(plan.classes);
  const Cases& cases =
      plan.methods.at(jird_fixnum_value(program.datums[program[inst.args[3]].datum]));
  // The cast has left no other class.
  branch_by_class(program, block, position, inst.args[2], cases,
                  [](Emitter&, bool) { return ValueId(); });
}

}  // namespace

bool is_cast(const Inst& inst) {
  static const PrimId cast = row("%cast");
  return inst.is_prim(cast);
}

bool is_view_method(const Inst& inst) {
  static const PrimId view_method = row("%view-method");
  return inst.is_prim(view_method);
}

std::vector<ValueId> resolve_views(Program& program, const MethodSurvey& survey) {
  const std::vector<Value> types = constant_types(program);
  std::map<ValueId, Plan> plans;
  std::vector<ValueId> looked_up;
  for (const auto& [view_type, interface] : survey.interfaces) {
    const bool is_known = program.constant_value(view_type) && is_in_sight(survey, interface);
    if (auto plan = is_known ? make_plan(survey, interface, types) : std::nullopt) {
      plans.emplace(view_type, std::move(*plan));
      continue;
    }
    for (const std::vector<ValueId>& names : interface.methods) {
      looked_up.insert(looked_up.end(), names.begin(), names.end());
    }
  }
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      for (size_t i = program[block].insts.size(); i-- > 0;) {
        const Inst& inst = program[program[block].insts[i]];
        if (!is_cast(inst) && !is_view_method(inst)) continue;
        const auto plan = plans.find(inst.args[1]);
        if (plan != plans.end()) follow_plan(program, plan->second, block, i);
      }
    }
  }
  return looked_up;
}

void lower_cast(Program& program, BlockId block, size_t position) {
  CastWriter(program, block, position).look_up();
}

void lower_view_method(Program& program, BlockId block, size_t position) {
  const Inst lookup = program[program[block].insts[position]];
  const BlockId rest = cut_out(program, block, position);
  Emitter code(program, block);
  code.origin = lookup.origin;
  const ValueId methods = code.prim(
      PrimId::record_ref, {lookup.args[0], lookup.args[1], program.constant(jird_fixnum(1))});
  const ValueId method = code.prim(PrimId::vector_ref, {methods, lookup.args[3]});
  code.jump(rest, {method});
}

}  // namespace jird::ir
