// Calls: their arguments, results and effects.
#include <algorithm>
#include <utility>

#include "frontend/typed/questions.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;

constexpr int kMaxGrowthRounds = 4;

constexpr SourceError<std::string> kNotProcedure{"not-a-procedure",
                                                 "expected a procedure, but found {}"};
constexpr SourceError<std::string, std::string> kWrongArguments{
    "wrong-arguments", "{} has the type {}, which does not take these arguments"};
constexpr SourceError<std::string> kSelfApplied{
    "infinite-type", "{} would need a type that contains itself, or that its other uses exclude"};
constexpr SourceError<std::string, std::string> kUnhandled{
    "unhandled-effect",
    "this performs {}, but {} may be performed here; add a handler, or declare it after `!`"};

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

Typer::Origin Typer::origin_of_argument(const Call& call, size_t position) {
  return {call.callee.span, fmt::format("argument {} of {}", position + 1, call.name)};
}

void Typer::pass(Call& call, size_t position, std::optional<TypeId> parameter) {
  Argument& arg = call.args[position];
  const Origin origin = origin_of_argument(call, position);
  // These callees check their arguments themselves.
  const Want want{parameter, &origin, false, nullptr,
                  call.builtin != nullptr || call.checks_result};
  if (!arg.type) {
    arg.type = check(*arg.node, want);
  } else if (parameter) {
    conclude(*arg.node, *arg.type, want);
  }
}

// An accumulator, which is both a parameter and the result of the procedure, first gets the type
// that `fix_parameter` guesses. If that fails, it grows from what it was given until the result
// fits.
void Typer::pass_procedure(Call& call, size_t position, TypeId parameter) {
  if (table_.kind(parameter) != Kind::Arrow) {
    pass(call, position, parameter);
    return;
  }
  const ArrowType wanted = table_.as_arrow(parameter).value();
  const Checkpoint start = checkpoint();
  const Facts before = facts_;
  const Argument unchecked = call.args[position];
  const auto fits = [&](TypeId result, bool guesses) {
    facts_ = before;
    call.args[position] = unchecked;
    ArrowType arrow = wanted;
    arrow.result = result;
    for (TypeId& part : arrow.required) part = fix_parameter(part, guesses ? result : kNeverType);
    pass(call, position, table_.arrow(arrow));
    return errors_.size() == start.errors;
  };
  const TypeId accumulator = wanted.result;
  if (fits(accumulator, true) || !bounds_.is_flexible(accumulator) ||
      std::ranges::count(wanted.required, accumulator) == 0) {
    return;
  }
  const std::vector<Diagnostic> errors = errors_;
  const Facts after = facts_;
  roll_back(start);
  for (int round = 0; round < kMaxGrowthRounds; ++round) {
    const TypeId held = bounds_.lower_bound(accumulator).value_or(kNeverType);
    const Checkpoint trial = checkpoint();
    const TypeId result = bounds_.new_variable();
    if (!fits(result, false)) break;
    TypeId grown = table_.join(held, bounds_.resolve(result, trial.first_variable));
    roll_back(trial);
    if (table_.is_subtype(grown, held)) {
      if (fits(accumulator, false)) return;
      break;
    }
    if (table_.is_subtype(grown, table_.list_of(kAnyType)) && !table_.list_length(grown)) {
      grown = table_.list_of(table_.list_element(grown));
    }
    if (!bounds_.subtype(grown, accumulator)) break;
  }
  roll_back(start);
  errors_ = errors;
  facts_ = after;
}

std::optional<std::vector<TypeId>> Typer::parameters_for(const Call& call, const ArrowType& arrow) {
  std::vector<TypeId> parameters;
  size_t count = 0;
  size_t sorted_from = arrow.keys.empty() ? call.args.size() : 0;  // earlier ones are positional
  for (size_t i = 0; i < call.args.size(); ++i) {
    const auto* constant =
        i >= sorted_from ? std::get_if<ast::Constant>(&call.args[i].node->form) : nullptr;
    const Value value = constant != nullptr ? x_.datums[constant->datum] : JIRD_FALSE;
    if (value == JIRD_KEY_MARKER || value == JIRD_REST_MARKER) {
      sorted_from = value == JIRD_KEY_MARKER ? i + 2 : call.args.size();
      parameters.push_back(kAnyType);
      continue;
    }
    if (constant != nullptr && i + 1 < call.args.size() && jird_is_kind(value, JIRD_KEYWORD)) {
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
  const TypeId declared = arrow_in(table_, arm).value().result;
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
    if (waits(i)) pass_procedure(call, i, parameters[i]);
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
  const auto never_returns = [](const Argument& arg) { return arg.type == kNeverType; };
  if (is_vouched || std::ranges::any_of(call.args, never_returns)) return result;
  // A library call in tail position loses little by being checked, unless the caller does as much.
  const bool is_covered =
      want.type && table_.is_subtype(table_.erase(*want.type), table_.erase(result));
  return obtain(call.node, result, call.builtin == nullptr || is_covered ? want : Want{});
}

// For a callee that is no single arrow. `arrow` has the types of the arguments.
TypeId Typer::apply_to_types(Call& call, TypeId callee, ArrowType arrow, const Want& want) {
  if (is_unknown(table_, callee) || callee == TypeId::of(types::Procedure)) return unknown_;
  const TypeId first = bounds_.next_variable();
  arrow.result = bounds_.new_variable();
  arrow.effects = bounds_.new_variable();
  if (bounds_.subtype(callee, table_.arrow(arrow))) {
    const bool is_known = bounds_.lower_bound(arrow.effects) && !bounds_.is_flexible(callee);
    perform(call.node.span, is_known ? bounds_.resolve(arrow.effects, first) : arrow.effects);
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
  std::erase_if(arms, [&](TypeId arm) { return !arrow_in(table_, arm); });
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
  std::erase_if(arms, [&](TypeId arm) { return !parameters_for(call, *arrow_in(table_, arm)); });
  if (arms.empty()) {
    report(kWrongArguments, call.node.span, call.name, show(callee));
    return give_up();
  }
  return arms.size() == 1 ? apply_arm(call, arms[0], want, true) : apply_overload(call, arms, want);
}

void Typer::specialize(Call& call) {
  const auto& all = x_.state<TypedForms>().specializations;
  const auto found = all.find({&x_.environment.module(), callee_named_by(call.callee)});
  if (found == all.end() || !is_checked_once()) return;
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
  if (const auto label = labels_.find(variable); label != labels_.end()) {
    jump(label->second, form.args, node.span);
    return kNeverType;
  }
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
  if (call.builtin != nullptr && result.is_atoms()) result = sharpen(call, result);
  specialize(call);
  if (want.outcomes == nullptr) return conclude(node, result, want);
  return conclude(node, result, want, call_outcomes(call, callee));
}

}  // namespace jird::typing
