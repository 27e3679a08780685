// Calls of overloads, and procedures that are checked once for each arm. Code whose meaning depends
// on types may differ between the arms, so it tests the parameters to find which one is running.
#include <algorithm>
#include <utility>

#include "frontend/typed/type_test.h"
#include "frontend/types/binders.h"
#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

constexpr SourceError<std::string, std::string> kNoArm{
    "no-arm", "no arm of {} takes arguments of the types {}"};
constexpr SourceError<> kRepeatedChoice{
    "overloaded-choice",
    "this depends on types, and the outer shapes of the arguments do not tell which arm of the "
    "overload is running"};

// A type that has the values of `own`, and whose first-order test no value of `other` passes.
std::optional<TypeId> separating_type(TypeTable& table, TypeId own, TypeId other) {
  const TypeBits atoms = table.atoms(own) & types::Any;
  if ((atoms & table.atoms(other)) == 0) return TypeId::of(atoms);
  const bool are_named = table.kind(own) == TypeKind::Named && table.kind(other) == TypeKind::Named;
  if (are_named && table.node(own).binding != table.node(other).binding) return own;
  return std::nullopt;
}

}  // namespace

TypeId Typer::apply_overload(Call& call, TypeList arms, const Want& want) {
  const size_t errors = errors_.size();
  const TypeId first_result = arrow_in(table_, arms[0])->result;
  const bool is_arithmetic = call.builtin != nullptr && first_result.is_atoms() &&
                             (first_result.raw & ~types::Number) == 0;
  bool has_unknown = false;
  for (size_t i = 0; i < call.args.size(); ++i) {
    if (is_procedure(*call.args[i].node)) continue;
    pass(call, i, std::nullopt);
    if (is_arithmetic) note_open_number(*call.args[i].type);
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
  if (errors_.size() == errors) report_no_arm(call, arms);
  return unknown_;
}

// Blames the first argument that no arm takes after those before it, if there is one.
void Typer::report_no_arm(Call& call, TypeList arms) {
  std::vector<std::pair<TypeId, std::vector<TypeId>>> left;  // each arm with its parameters
  for (const TypeId arm : arms) {
    const TypeId arrow = open_scheme(table_, arm, variables_of(table_, arm)).body;
    left.emplace_back(arm, parameters_for(call, *arrow_in(table_, arrow)).value());
  }
  for (size_t i = 0; i < call.args.size() && left.size() > 1; ++i) {
    const TypeId given = bounds_.zonk(call.args[i].type.value_or(unknown_));
    if (is_unknown(table_, given)) continue;
    TypeId taken = kNeverType;
    for (const auto& [arm, parameters] : left)
      taken = table_.join(taken, table_.erase(parameters[i]));
    if (!bounds_.subtype(given, taken)) {
      const Origin origin = origin_of_argument(call, i);
      report_mismatch(call.args[i].node->span, given, taken, &origin);
      return;
    }
    std::erase_if(left, [&](const auto& one) {
      return !table_.is_subtype(given, table_.erase(one.second[i]));
    });
  }
  const size_t errors = errors_.size();
  if (left.size() == 1) apply_arm(call, left[0].first, {}, false);
  if (errors_.size() != errors) return;
  std::string found;
  for (const Argument& arg : call.args)
    found += (found.empty() ? "" : ", ") + (arg.type ? show(*arg.type) : "procedure");
  Diagnostic& error = report(kNoArm, call.node.span, call.name, found);
  for (const TypeId arm : arms) error.note("one arm is " + show(arm));
}

void Typer::note_open_number(TypeId argument) {
  if (!bounds_.is_flexible(argument) || bounds_.lower_bound(argument)) return;
  if (assumed_number_) {
    bounds_.subtype(*assumed_number_, argument);
  } else {
    has_guessed_number_ = true;
  }
}

// Generalizes a value. Arithmetic on a parameter takes its first arm, which is for integers. So a
// procedure that does any is inferred again for wider numbers, and becomes an overload.
TypeId Typer::infer_definition(Node& node) {
  const Checkpoint start = checkpoint();
  const Facts before = facts_;
  const bool had_guessed = std::exchange(has_guessed_number_, false);
  const TypeId plain = generalize(node);
  const bool has_guessed = has_guessed_number_;
  has_guessed_number_ = had_guessed || has_guessed;
  const auto can_be_arm = [&](TypeId type) {
    return errors_.size() == start.errors && !takes_dictionaries(table_, type) &&
           arrow_in(table_, type) &&
           !any_variable(table_, type, [&](TypeId one) { return bounds_.is_flexible(one); });
  };
  if (!has_guessed || !can_be_arm(plain)) return plain;
  const auto infer_for = [&](std::optional<TypeId> number) {
    roll_back(start);
    facts_ = before;
    assumed_number_ = number;
    const TypeId type = generalize(node);
    assumed_number_.reset();
    return type;
  };
  std::vector<TypeId> arms{plain};
  std::optional<TypeId> widest;
  for (const TypeBits atoms : {types::Flonum, types::Real, types::Number}) {
    const TypeId arm = infer_for(TypeId::of(atoms));
    if (!can_be_arm(arm) || std::ranges::count(arms, arm) != 0) continue;
    arms.push_back(arm);
    if (atoms != types::Flonum) widest = TypeId::of(atoms);
  }
  // The code keeps the checks and the instances of an arm that covers the others.
  const TypeId last = infer_for(widest);
  return widest ? table_.intern({TypeKind::And, std::move(arms)}) : last;
}

TypeId Typer::check_arms(Node& node, TypeId type, const Origin* origin) {
  const std::vector<TypeId> arms =
      table_.arms(table_.kind(type) == TypeKind::Mu ? unfold(table_, type) : type);
  const bool is_signed = signed_procedure_ == &node;
  const std::set<const Variable*> used = facts_.used;
  const std::optional<Guard> outer_guard = guard_;
  const std::vector<ArrowType> outer_rivals = rivals_;

  const auto is_arrow = [&](TypeId arm) { return arrow_in(table_, arm).has_value(); };
  if (arms.size() > 1 && !std::ranges::all_of(arms, is_arrow)) guard_.reset();
  for (const TypeId arm : arms) {
    rivals_ = outer_rivals;
    for (const TypeId other : arms) {
      if (const auto rival = arrow_in(table_, other); rival && other != arm)
        rivals_.push_back(*rival);
    }
    facts_.used = used;
    if (is_signed) signed_procedure_ = &node;
    if (check_against_arm(node, arm, origin) == unknown_) type = unknown_;
  }
  rivals_.clear();
  guard_ = outer_guard;
  return type;
}

// Adds to the guard what rules out each other arm that this `lambda` may serve.
void Typer::tell_from_rivals(const Shape& shape, const ArrowType& arrow) {
  for (const ArrowType& rival : std::exchange(rivals_, {})) {
    const bool has_too_many =
        !shape.has_rest && rival.required.size() > shape.required + shape.defaults.size();
    const bool has_too_few =
        !rival.rest && rival.required.size() + rival.optional.size() < shape.required;
    if (!guard_ || has_too_many || has_too_few) continue;
    std::optional<TypeId> test;
    for (size_t i = 0; !test && i < shape.required; ++i) {
      Variable* parameter = shape.lambda->params[i];
      if (parameter->assigned) continue;
      test = separating_type(table_, arrow.parameter(i), rival.parameter(i));
      if (test && std::ranges::count(*guard_, std::pair(parameter, *test)) == 0) {
        guard_->emplace_back(parameter, *test);
      }
    }
    if (!test) guard_.reset();
  }
}

// Null if the guard always holds.
ast::Node* Typer::guard_test(const Builder& make, const Guard& guard) {
  Node* all = nullptr;
  for (const auto& [parameter, type] : guard) {
    Node* test = test_shape(x_, make, parameter, type);
    if (test == nullptr) continue;
    all = all == nullptr ? test : make.branch(test, all, make.constant(JIRD_FALSE));
  }
  return all;
}

void Typer::edit_once(const Node& node, std::function<void()> apply) {
  if (!is_checked_once() && std::ranges::count(edits_, &node, &Edit::unique) != 0) {
    report(kRepeatedChoice, node.span);
  }
  edits_.push_back({&node, std::move(apply)});
}

// Replaces the node by the code, where the arms at hand are running.
void Typer::choose(Node& node, const Node* part, std::function<Node*()> code) {
  if (!guard_ || guard_->empty()) {
    edit_once(node, [&node, code] { node.form = code()->form; });
    return;
  }
  const auto first = std::ranges::find(edits_, &node, &Edit::unique);
  if (first != edits_.end() && !first->choice) report(kRepeatedChoice, node.span);
  const auto apply = [this, &node, is_first = first == edits_.end()] {
    if (is_first) node.form = chosen_code(node)->form;
  };
  edits_.push_back({&node, apply, Choice{*guard_, part, std::move(code)}});
}

// The first choice needs no test. Those with the same part share its code.
ast::Node* Typer::chosen_code(const Node& node) {
  const Builder make = at(node);
  std::vector<std::pair<const Choice*, Node*>> tested;
  for (const Edit& one : edits_) {
    if (one.unique != &node) continue;
    const Choice& choice = one.choice.value();
    Node* test = guard_test(make, choice.guard);
    if (test == nullptr) test = make.constant(JIRD_TRUE);
    const auto same = std::ranges::find_if(tested, [&](const auto& earlier) {
      return choice.part != nullptr && earlier.first->part == choice.part;
    });
    if (same == tested.end()) {
      tested.emplace_back(&choice, test);
    } else {
      same->second = make.branch(test, make.constant(JIRD_TRUE), same->second);
    }
  }
  Node* code = nullptr;
  for (const auto& [choice, test] : tested) {
    code = code == nullptr ? choice->code() : make.branch(test, choice->code(), code);
  }
  return code;
}

}  // namespace jird::typing
