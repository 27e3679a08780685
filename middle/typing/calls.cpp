// Calls: arguments, overloads, effects, and what a test proves.
#include <algorithm>
#include <utility>

#include "frontend/typed/questions.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;

constexpr TypeBits kSingletons =
    types::Null | types::False | types::True | types::Void | types::Eof | types::Undefined;

constexpr SourceError<std::string> kNotProcedure{"not-a-procedure",
                                                 "expected a procedure, but found {}"};
constexpr SourceError<std::string, std::string> kWrongArguments{
    "wrong-arguments", "{} has the type {}, which does not take these arguments"};
constexpr SourceError<std::string, std::string> kNoArm{
    "no-arm", "no arm of {} takes arguments of the types {}"};
constexpr SourceError<std::string> kSelfApplied{
    "infinite-type", "{} would need a type that contains itself, or that its other uses exclude"};
constexpr SourceError<std::string, std::string> kUnhandled{
    "unhandled-effect",
    "this performs {}, but {} may be performed here; add a handler, or declare it after `!`"};

// The arrow inside any `forall` and `=>`. Its variables may be loose.
TypeId bare_arrow(const TypeTable& table, TypeId type) {
  while (table.kind(type) == Kind::Forall || table.kind(type) == Kind::Qualified) {
    type = table.node(type).children.back();
  }
  return type;
}

// What a true and a false result of a constructor's predicate prove of a `subject`.
std::pair<TypeId, TypeId> constructor_proof(TypeTable& table, const ast::Variable& predicate,
                                            TypeId subject) {
  std::vector<TypeId> made;
  std::vector<TypeId> others;
  bool is_sole = false;
  for (const TypeId member : table.members(subject)) {
    const auto data = table.kind(member) == Kind::Named
                          ? declaration_of(table, table.node(member).binding)
                          : std::nullopt;
    const bool is_its = data && std::ranges::count(data->predicates, &predicate) != 0;
    is_sole = is_sole || (is_its && data->members.size() == 1);
    (is_its ? made : others).push_back(member);
  }
  if (made.empty()) return {kAnyType, kAnyType};
  const TypeId if_false = is_sole ? table.join(others) : kAnyType;
  for (const TypeId other : others) {
    if (table.refine(other, made[0]) != kNeverType) made.push_back(other);
  }
  return {table.join(made), if_false};
}

}  // namespace

void Typer::perform(Span span, TypeId effects) {
  if (effects == kNeverType || bounds_.subtype(effects, effects_)) return;
  const auto describe = [&](TypeId row) {
    if (row == kNeverType) return std::string("no effect");
    return table_.kind(row) == Kind::Effects ? '`' + table_.print(row) + '`'
                                             : "`! & " + table_.print(row) + '`';
  };
  const TypeId allowed = bounds_.zonk(bounds_.upper_bound(effects_).value_or(effects_));
  report(kUnhandled, span, describe(bounds_.zonk(effects)),
         (allowed == kNeverType ? "" : "only ") + describe(allowed));
}

void Typer::pass(Call& call, size_t position, std::optional<TypeId> parameter) {
  Argument& arg = call.args[position];
  const Origin origin{call.callee.span, fmt::format("argument {} of {}", position + 1, call.name)};
  // These callees check their arguments themselves.
  const Want want{parameter, &origin, false, nullptr,
                  call.builtin != nullptr || call.checks_result};
  if (!arg.type) {
    arg.type = check(*arg.node, want);
  } else if (parameter) {
    conclude(*arg.node, *arg.type, want);
  }
}

std::optional<std::vector<TypeId>> Typer::parameters_for(const Call& call, const ArrowType& arrow) {
  std::vector<TypeId> parameters;
  size_t count = 0;
  for (size_t i = 0; i < call.args.size(); ++i) {
    const auto* constant = std::get_if<ast::Constant>(&call.args[i].node->form);
    if (!arrow.keys.empty() && constant != nullptr && i + 1 < call.args.size() &&
        jird_is_kind(x_.datums[constant->datum], JIRD_KEYWORD)) {
      const auto key = std::ranges::find(arrow.keys, x_.datums.name(constant->datum),
                                         &std::pair<std::string, TypeId>::first);
      if (key == arrow.keys.end() && !arrow.rest) return std::nullopt;
      if (key != arrow.keys.end()) {
        parameters.insert(parameters.end(), {kAnyType, key->second});
        ++i;
        continue;
      }
    }
    if (count >= arrow.required.size() && !arrow.takes(count + 1)) return std::nullopt;
    parameters.push_back(arrow.parameter(count++));
  }
  return arrow.takes(count) ? std::optional(parameters) : std::nullopt;
}

TypeId Typer::apply_arm(Call& call, TypeId arm, const Want& want, bool pushes_result) {
  const Checkpoint start = checkpoint();
  const TypeId declared = table_.as_arrow(bare_arrow(table_, arm)).value().result;
  const ArrowType arrow = table_.as_arrow(instantiate(call.callee, arm)).value();
  const std::vector<TypeId> parameters = parameters_for(call, arrow).value();
  const bool is_generic = arrow.result != declared;
  if (const auto expected = want.type ? bounds_.upper_bound(*want.type) : std::nullopt;
      pushes_result && is_generic && expected) {
    const auto may_hold = [&](TypeId member) {
      return !member.is_atoms() && (table_.atoms(member) & table_.atoms(arrow.result)) != 0;
    };
    if (bounds_.is_flexible(arrow.result) ||
        std::ranges::count_if(table_.members(*expected), may_hold) < 2) {
      bounds_.subtype(arrow.result, *expected);
    }
  }
  perform(call.node.span, arrow.effects);
  // Procedures come last, when the other arguments have said what they will be given.
  const auto waits = [&](size_t i) { return table_.atoms(parameters[i]) == types::Procedure; };
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!waits(i)) pass(call, i, parameters[i]);
  }
  solver_.solve(start.wanted, false);
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!waits(i)) continue;
    TypeId parameter = parameters[i];
    if (table_.kind(parameter) == Kind::Arrow) {
      ArrowType wanted = table_.as_arrow(parameter).value();
      for (TypeId& part : wanted.required) part = fix_parameter(part, wanted.result);
      parameter = table_.arrow(wanted);
    }
    pass(call, i, parameter);
  }
  if (errors_.size() != start.errors) {
    for (size_t i = start.wanted; i < solver_.wanted.size(); ++i) {
      if (solver_.wanted[i].state == Wanted::State::Open)
        solver_.wanted[i].state = Wanted::State::Solved;
    }
    return unknown_;
  }
  solver_.solve(start.wanted, false);
  const auto has_failed = [](const Wanted& one) { return one.state > Wanted::State::Solved; };
  if (std::ranges::any_of(std::span(solver_.wanted).subspan(start.wanted), has_failed))
    return unknown_;
  const TypeId result = is_generic ? bounds_.resolve(arrow.result, start.first_variable,
                                                     solver_.waiting_variables(start.wanted))
                                   : arrow.result;
  const bool is_vouched =
      (call.builtin != nullptr || call.checks_result) &&
      (!is_generic || (table_.atoms(declared) != types::Any && table_.kind(declared) != Kind::Or));
  if (is_vouched) return result;
  // A library call in tail position loses little by being checked, unless the caller does as much.
  const bool is_covered =
      want.type && table_.is_subtype(table_.erase(*want.type), table_.erase(result));
  return obtain(call.node, result, call.builtin == nullptr || is_covered ? want : Want{});
}

TypeId Typer::apply_overload(Call& call, TypeList arms, const Want& want) {
  const size_t errors = errors_.size();
  bool has_unknown = false;
  for (size_t i = 0; i < call.args.size(); ++i) {
    if (is_procedure(*call.args[i].node)) continue;
    pass(call, i, std::nullopt);
    has_unknown = has_unknown || is_unknown(table_, *call.args[i].type);
  }
  const std::vector<Argument> args = call.args;
  const Facts facts = facts_;
  std::vector<Diagnostic> inner;  // in a `lambda`, for the first arm that the rest fit
  for (const TypeId arm : arms) {
    const Checkpoint start = checkpoint();
    const TypeId result = apply_arm(call, arm, want, false);
    if (errors_.size() == start.errors) {
      if (!has_unknown) return errors_.size() == errors ? result : unknown_;
      // Another arm may serve when the program runs, so only the code of a `lambda` keeps its
      // edits.
      const auto is_typed = [](const Argument& arg) { return arg.type.has_value(); };
      if (std::ranges::all_of(args, is_typed)) roll_back(start);
      return unknown_;
    }
    const auto is_on_argument = [&](const Diagnostic& error) {
      return std::ranges::any_of(
          args, [&](const Argument& arg) { return arg.node->span.begin == error.span.begin; });
    };
    if (const auto found = std::span(errors_).subspan(start.errors);
        inner.empty() && std::ranges::none_of(found, is_on_argument)) {
      inner.assign(found.begin(), found.end());
    }
    roll_back(start);
    call.args = args;
    facts_ = facts;
  }
  errors_.insert(errors_.end(), inner.begin(), inner.end());
  if (errors_.size() != errors) return unknown_;
  std::string found;
  for (const Argument& arg : args)
    found += (found.empty() ? "" : ", ") + (arg.type ? show(*arg.type) : "procedure");
  Diagnostic& error = report(kNoArm, call.node.span, call.name, found);
  for (const TypeId arm : arms) error.note("one arm is " + show(arm));
  return unknown_;
}

// For a callee that is no single arrow. `arrow` has the types of the arguments.
TypeId Typer::apply_to_types(Call& call, TypeId callee, ArrowType arrow, const Want& want) {
  if (is_unknown(table_, callee) || callee == TypeId::of(types::Procedure)) return unknown_;
  const TypeId first = bounds_.next_variable();
  arrow.result = bounds_.new_variable();
  arrow.effects = bounds_.new_variable();
  perform(call.node.span, arrow.effects);
  if (bounds_.subtype(callee, table_.arrow(arrow))) {
    return obtain(call.node, bounds_.resolve(arrow.result, first), want);
  }
  if (bounds_.is_flexible(callee)) {
    report(kSelfApplied, call.node.span, call.name);
  } else {
    report(kWrongArguments, call.node.span, call.name, show(callee));
  }
  return unknown_;
}

TypeId Typer::apply(Call& call, TypeId callee, const Want& want) {
  callee = without_grade(bounds_.settle(callee));
  for (Kind kind = table_.kind(callee);
       kind == Kind::Mu || kind == Kind::Cap || kind == Kind::Where ||
       (kind == Kind::Variable && !bounds_.is_flexible(callee) &&
        table_.atoms(callee) == types::Procedure);
       kind = table_.kind(callee)) {
    callee = kind == Kind::Mu ? unfold(table_, callee) : table_.node(callee).children[0];
  }
  const auto give_up = [&] {
    for (size_t i = 0; i < call.args.size(); ++i) pass(call, i, unknown_);
    return callee == kNeverType ? kNeverType : unknown_;
  };
  if (is_unknown(table_, callee) || callee == kNeverType || callee == TypeId::of(types::Procedure))
    return give_up();
  std::vector<TypeId> arms = table_.arms(callee);
  std::erase_if(arms, [&](TypeId arm) { return !table_.as_arrow(bare_arrow(table_, arm)); });
  if (arms.empty()) {
    if (table_.kind(callee) == Kind::Forall || table_.kind(callee) == Kind::Qualified) {
      return apply(call, instantiate(call.callee, callee), want);
    }
    const auto is_flexible = [&](TypeId part) { return bounds_.is_flexible(part); };
    if ((table_.store().facts(callee).may != types::Procedure) &&
        std::ranges::none_of(table_.arms(callee), is_flexible)) {
      report(kNotProcedure, call.callee.span, show(callee));
      return give_up();
    }
    ArrowType arrow;
    for (size_t i = 0; i < call.args.size(); ++i) {
      pass(call, i, std::nullopt);
      arrow.required.push_back(*call.args[i].type);
    }
    return apply_to_types(call, callee, std::move(arrow), want);
  }
  std::erase_if(arms, [&](TypeId arm) {
    return !parameters_for(call, *table_.as_arrow(bare_arrow(table_, arm)));
  });
  if (arms.empty()) {
    report(kWrongArguments, call.node.span, call.name, show(callee));
    return give_up();
  }
  return arms.size() == 1 ? apply_arm(call, arms[0], want, true) : apply_overload(call, arms, want);
}

Typer::Outcomes Typer::call_outcomes(const Call& call, TypeId callee) {
  Outcomes outcomes = both_ways();
  const std::string_view name = call.builtin != nullptr ? call.builtin->name : "";
  const auto* reference = std::get_if<ast::Reference>(&call.callee.form);
  for (size_t i = 0; i < call.args.size(); ++i) {
    const Variable* subject = subject_of(*call.args[i].node);
    if (table_.kind(callee) == Kind::Predicate) {
      const TypeId tested = table_.node(callee).children[0];
      narrow(outcomes, subject, tested, table_.complement(tested));
    } else if ((name == "eq?" || name == "eqv?" || name == "equal?") && call.args.size() == 2) {
      const auto* constant = std::get_if<ast::Constant>(&call.args[1 - i].node->form);
      if (constant == nullptr) continue;
      const TypeBits atom = table_.atoms(library_.constant(x_.datums[constant->datum]));
      narrow(outcomes, subject, TypeId::of(atom), TypeId::of(types::Any & ~(atom & kSingletons)));
    } else if (call.builtin != nullptr) {
      const auto [if_true, if_false] = Library::proof(*call.builtin, i);
      narrow(outcomes, subject, if_true, if_false);
    } else if (reference != nullptr && subject != nullptr) {
      const auto [if_true, if_false] =
          constructor_proof(table_, *reference->variable, type_of(subject));
      narrow(outcomes, subject, if_true, if_false);
    }
  }
  const auto* primitive = std::get_if<ast::Primitive>(&call.callee.form);
  for (const TypeId refinement : module_.refinements) {
    const TypeNode& where = table_.node(refinement);
    const bool is_its_test = reference != nullptr
                                 ? where.binding == reference->variable
                                 : primitive != nullptr && where.binding == nullptr &&
                                       where.label == prim_info(primitive->prim).name;
    if (is_its_test && call.args.size() == 1)
      narrow(outcomes, subject_of(*call.args[0].node), refinement, kAnyType);
  }
  return outcomes;
}

void Typer::specialize(Call& call) {
  const auto& all = x_.state<TypedForms>().specializations;
  TypedForms::Callee callee;
  if (const auto* reference = std::get_if<ast::Reference>(&call.callee.form))
    callee = reference->variable;
  if (const auto* primitive = std::get_if<ast::Primitive>(&call.callee.form))
    callee = primitive->prim;
  const auto found = all.find({&x_.environment.module(), callee});
  if (found == all.end() || repeats_ != 0) return;
  const auto is_within = [&](const Argument& arg, TypeId parameter) {
    return arg.type && is_subset(table_, bounds_.zonk(*arg.type), parameter);
  };
  for (const UserSpecialization& one : found->second) {
    const bool is_in_scope = one.procedure->module != nullptr || types_.contains(one.procedure);
    if (is_in_scope && std::ranges::equal(call.args, one.parameters, is_within)) {
      edit([&node = call.callee, procedure = one.procedure] {
        node.form = ast::Reference{procedure};
      });
      return;
    }
  }
}

TypeId Typer::check_call(Node& node, const Want& want) {
  const ast::Call& form = std::get<ast::Call>(node.form);
  const auto* reference = std::get_if<ast::Reference>(&form.callee->form);
  const Variable* variable = reference != nullptr ? reference->variable : nullptr;
  Call call{node,
            *form.callee,
            {},
            "this procedure",
            library_.builtin(*form.callee),
            variable != nullptr && variable->sig};
  for (Node* arg : form.args) call.args.push_back({arg});
  if (variable != nullptr) call.name = '`' + variable->name + '`';
  if (variable == nullptr && call.builtin != nullptr)
    call.name = fmt::format("`{}`", call.builtin->name);

  // The body of a typed `def`, or of a `lambda` that is called at once, sees its arguments' types.
  const auto own = library_.definitions.find(variable);
  const bool is_body = own != library_.definitions.end() && reference != nullptr &&
                       is_part({reference->variable, own->second});
  auto* lambda = std::get_if<ast::Lambda>(&(is_body ? *own->second : *form.callee).form);
  if (lambda != nullptr && !lambda->has_rest && lambda->params.size() == form.args.size()) {
    if (is_body) module_.checked_parts.insert(parts_.emplace_back(variable));
    std::vector<TypeId> types;
    types.reserve(form.args.size());
    for (Node* arg : form.args) types.push_back(infer(*arg));
    return check_with(lambda->params, types, *lambda->body, want);
  }
  if (call.builtin != nullptr) {
    if (const std::optional<TypeId> result = apply_builtin(call, want)) return *result;
  }
  TypeId callee = unknown_;
  if (const std::optional<TypeId> operation = library_.class_operation(form)) {
    // The record type and the position of the slot are no arguments of it.
    if (!table_.as_arrow(*operation)->rest) {
      call.args.erase(call.args.begin() + 1,
                      call.args.begin() + std::min<ptrdiff_t>(3, std::ssize(call.args)));
    }
    callee = *operation;
  } else if (call.builtin != nullptr) {
    callee = call.builtin->type;
  } else {
    // Its dictionaries wait for the arguments.
    const bool is_qualified = variable != nullptr && takes_dictionaries(table_, type_of(variable));
    callee = is_qualified ? type_of(variable) : infer(*form.callee);
    if (variable != nullptr && !variable->sig && library_.class_procedure(*variable))
      call.checks_result = true;
  }
  const size_t errors = errors_.size();
  TypeId result = apply(call, callee, want);
  // A faulty call fits even where `?` does not.
  if (errors_.size() != errors && result == unknown_) {
    return conclude(node, result, {.outcomes = want.outcomes});
  }
  if (call.builtin != nullptr && result.is_atoms()) {
    std::vector<TypeId> types;
    types.reserve(call.args.size());
    for (const Argument& arg : call.args) types.push_back(arg.type.value_or(kAnyType));
    result = library_.sharpen(*call.builtin, types, result);
  }
  specialize(call);
  if (want.outcomes == nullptr) return conclude(node, result, want);
  return conclude(node, result, want, call_outcomes(call, callee));
}

}  // namespace jird::typing
