// `lambda` and `case-lambda`, with optional and keyword parameters.
#include <algorithm>
#include <utility>

#include "frontend/gerbil/sorting_entry.h"
#include "frontend/types/binders.h"
#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"
#include "runtime/control/arguments.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;

constexpr SourceError<std::string> kWrongParameters{
    "wrong-parameters", "this procedure does not take all the arguments of {}"};
constexpr SourceError<std::string, std::string_view, std::string> kUnproven{
    "unproven-predicate", "this must prove {} when it is {}, but its argument may then be {}"};
constexpr SourceError<std::string> kGradedInRest{
    "graded-in-rest", "a list of the remaining arguments cannot hold {}"};
constexpr SourceError<std::string, std::string> kLinearClosure{
    "linear-closure", "this procedure uses the linear `{}`, so it cannot have the type {}"};

}  // namespace

bool Typer::Shape::takes(const ArrowType& arrow) const {
  using Key = std::pair<std::string, TypeId>;
  const auto is_taken = [&](const Key& key) {
    return has_table || std::ranges::count(keys, key.first, &Key::first) != 0;
  };
  const auto is_given = [&](const Key& key) {
    return key.second != kNeverType || std::ranges::count(arrow.keys, key.first, &Key::first) != 0;
  };
  const bool takes_most =
      !arrow.rest && arrow.required.size() + arrow.optional.size() <= required + defaults.size();
  return arrow.required.size() >= required && (has_rest || takes_most) &&
         std::ranges::all_of(arrow.keys, is_taken) && std::ranges::all_of(keys, is_given);
}

bool Typer::is_procedure(const Node& node) {
  const Node& entry = entry_of(node);
  return std::holds_alternative<ast::Lambda>(entry.form) ||
         std::holds_alternative<ast::CaseLambda>(entry.form);
}

// Nothing for a `case-lambda` that was written as one.
std::optional<Typer::Shape> Typer::shape_of(Node& node) {
  if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    library_.definitions[scope->bindings[0].variable] = scope->bindings[0].value;
  }
  const auto body_in = [&](const Variable* part) {
    module_.checked_parts.insert(part);
    parts_.push_back(part);
    return &std::get<ast::Lambda>(library_.definition(part)->form);
  };
  if (const std::optional<SortingEntry> sorting = as_sorting_entry(node)) {
    const ArgumentLayout layout(x_.datums[sorting->layout]);
    Shape shape{body_in(sorting->body),     layout.required_count(), {}, {},
                layout.takes_any_keyword(), layout.has_rest()};
    for (const Value value : layout.optionals()) shape.defaults.push_back(library_.constant(value));
    for (size_t i = 0; i < layout.keyword_count(); ++i) {
      const KeywordSlot slot = layout.keyword(i);
      shape.keys.emplace_back(
          x_.datums.name(x_.datums.hold(slot.keyword)),
          slot.is_required != JIRD_FALSE ? kNeverType : library_.constant(slot.if_omitted));
    }
    return shape;
  }
  if (auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
    return Shape{.lambda = lambda,
                 .required = lambda->params.size() - (lambda->has_rest ? 1 : 0),
                 .has_rest = lambda->has_rest};
  }
  const auto& cases = std::get<ast::CaseLambda>(entry_of(node).form);
  if (cases.signature == nullptr) return std::nullopt;
  const auto& first = std::get<ast::Lambda>(cases.clauses[0]->form);
  const auto& call = std::get<ast::Call>(first.body->form);
  Shape shape{.lambda = body_in(std::get<ast::Reference>(call.callee->form).variable),
              .required = cases.signature->required_count,
              .has_rest = cases.signature->has_rest};
  for (size_t i = shape.required; i + (shape.has_rest ? 1 : 0) < call.args.size(); ++i) {
    shape.defaults.push_back(
        library_.constant(x_.datums[std::get<ast::Constant>(call.args[i]->form).datum]));
  }
  return shape;
}

TypeId Typer::unknown_arrow(const Shape& shape, TypeId effects) {
  ArrowType arrow{.required = std::vector(shape.required, unknown_),
                  .optional = std::vector(shape.defaults.size(), unknown_),
                  .result = unknown_,
                  .effects = effects};
  for (const auto& [label, omitted] : shape.keys) arrow.keys.emplace_back(label, unknown_);
  if (shape.has_rest || shape.has_table) arrow.rest = unknown_;
  return table_.arrow(arrow);
}

TypeId Typer::recursive_type(Node& node, TypeId effects) {
  const Parts parts = parts_;
  const std::optional<Shape> shape = shape_of(node);
  parts_ = parts;
  return shape && !shape->has_table ? unknown_arrow(*shape, effects) : unknown_;
}

// Returns the type of the body.
TypeId Typer::check_shape(Node& node, const Shape& shape, const ArrowType& arrow, Want result) {
  const size_t positions = shape.required + shape.defaults.size();
  std::vector<TypeId> types;
  for (size_t i = 0; i < positions; ++i) {
    const bool is_given = i < arrow.required.size();
    const TypeId type = is_given || arrow.takes(i + 1) ? arrow.parameter(i) : kNeverType;
    types.push_back(is_given || type == unknown_
                        ? type
                        : table_.join(type, shape.defaults[i - shape.required]));
  }
  for (const auto& [label, omitted] : shape.keys) {
    const auto key = std::ranges::find(arrow.keys, label, &std::pair<std::string, TypeId>::first);
    const TypeId given = key != arrow.keys.end() ? key->second : kNeverType;
    types.push_back(given == unknown_ ? given : table_.join(given, omitted));
  }
  if (shape.has_table) types.push_back(unknown_);
  if (shape.has_rest) {
    TypeId element = arrow.rest.value_or(kNeverType);
    for (size_t i = positions; i < arrow.required.size() + arrow.optional.size(); ++i) {
      element = table_.join(element, arrow.parameter(i));
    }
    if ((table_.store().facts(element).may & kGradedAtom) != 0) {
      report(kGradedInRest, node.span, show(element));
      element = unknown_;
    }
    types.push_back(table_.list_of(element));
  }
  const bool is_signed = signed_procedure_ == &node;
  const TypeId outer = std::exchange(effects_, arrow.effects);
  auto narrowed = facts_.narrowed;
  result.is_tail = true;
  const Variables& params = shape.lambda->params;
  const TypeId type = check_with(params, types, *shape.lambda->body, result);
  facts_.narrowed = std::move(narrowed);
  effects_ = outer;
  if (is_signed) signed_procedure_ = &node;
  for (size_t i = 0; !is_signed && i < positions + shape.keys.size(); ++i) {
    check_on_entry(*shape.lambda->body, params[i], types[i]);
  }
  return type;
}

// A row has one tail, so the procedures of unknown effects that a body calls get the same.
void Typer::share_effect_variables(TypeId effects) {
  std::vector<TypeId> open = bounds_.bounds_of(effects)->lower;
  std::erase_if(open, [&](TypeId bound) {
    return !bounds_.is_flexible(bound) || !bounds_.bounds_of(bound)->lower.empty();
  });
  std::ranges::sort(open);
  for (size_t i = 1; i < open.size(); ++i) bounds_.subtype(open[0], open[i]);
}

TypeId Typer::infer_procedure(Node& node) {
  const std::optional<Shape> shape = shape_of(node);
  if (!shape) {
    std::vector<TypeId> arms;
    for (Node* clause : std::get<ast::CaseLambda>(node.form).clauses)
      arms.push_back(infer_procedure(*clause));
    if (arms.size() < 2) return arms.empty() ? TypeId::of(types::Procedure) : arms[0];
    return table_.intern({Kind::And, std::move(arms)});
  }
  ArrowType arrow = table_.as_arrow(unknown_arrow(*shape, bounds_.new_variable())).value();
  bounds_.subtype(kNeverType, arrow.effects);
  for (size_t i = 0; i < shape->required; ++i) {
    if (!shape->lambda->params[i]->assigned) arrow.required[i] = bounds_.new_variable();
  }
  arrow.result = check_shape(node, *shape, arrow, {});
  share_effect_variables(arrow.effects);
  return table_.arrow(arrow);
}

// Before a `lambda` is checked, the variables in its parameters become what has been given to them.
// One that is also in its result accumulates, so it gets room to grow.
TypeId Typer::fix_parameter(TypeId parameter, TypeId result) {
  return replace_variables(table_, parameter, [&](TypeId variable) {
    std::optional<TypeId> held =
        bounds_.is_flexible(variable) ? bounds_.lower_bound(variable) : std::nullopt;
    if (!held) return variable;
    if (is_unknown(table_, *held)) return unknown_;
    if (any_variable(table_, result, [&](TypeId other) { return other == variable; })) {
      TypeId wider = *held;
      if (wider == TypeId::of(types::Null)) wider = table_.list_of(bounds_.new_variable());
      if (wider == TypeId::of(types::Fixnum)) wider = TypeId::of(types::Integer);
      if (wider.is_atoms() && (wider.raw & ~types::Boolean) == 0)
        wider = TypeId::of(types::Boolean);
      wider = bounds_.upper_bound(variable).value_or(wider);
      if (bounds_.subtype(wider, variable)) held = wider;
    }
    return bounds_.subtype(variable, *held) ? *held : variable;
  });
}

// Each count of arguments goes to the first clause that takes it.
void Typer::check_clauses(Node& node, TypeId arm, const ArrowType& arrow, const Origin* origin) {
  const Nodes& clauses = std::get<ast::CaseLambda>(node.form).clauses;
  const size_t written = arrow.required.size() + arrow.optional.size();
  // All counts from the last on go to one clause.
  size_t last = written;
  for (Node* clause : clauses) {
    const Shape shape = shape_of(*clause).value();
    if (arrow.rest) last = std::max(last, shape.required + (shape.has_rest ? 0 : 1));
  }
  std::vector<std::pair<Node*, ArrowType>> uses;
  ArrowType one{arrow.required, {}, arrow.keys, {}, arrow.result, arrow.effects};
  for (size_t count = arrow.required.size(); count <= last; ++count) {
    if (count == last) one.rest = arrow.rest;
    const auto clause =
        std::ranges::find_if(clauses, [&](Node* each) { return shape_of(*each)->takes(one); });
    if (clause == clauses.end()) {
      report(kWrongParameters, node.span, show(arm));
      rivals_.clear();
      return;
    }
    // A clause that has all further arguments in its list sees the same types for each count.
    const auto is_covered = [&](const auto& use) {
      return use.first == *clause && use.second.required.size() >= written;
    };
    std::erase_if(uses, is_covered);
    uses.emplace_back(*clause, one);
    if (count < last) one.required.push_back(arrow.parameter(count));
  }
  const bool is_signed = signed_procedure_ == &node;
  const std::vector<ArrowType> rivals = rivals_;
  for (const auto& [clause, use] : uses) {
    if (is_signed) signed_procedure_ = clause;
    rivals_ = rivals;
    if (std::ranges::count(uses, clause, &std::pair<Node*, ArrowType>::first) > 1)
      rivals_.push_back(use);
    check_against_arm(*clause, table_.arrow(use), origin);
  }
  rivals_.clear();
}

TypeId Typer::check_against_arm(Node& node, TypeId arm, const Origin* origin) {
  if (table_.kind(arm) != Kind::Arrow && table_.kind(arm) != Kind::Predicate)
    return check(node, {arm, origin});
  ArrowType arrow = table_.as_arrow(arm).value();
  for (TypeId& parameter : arrow.required) parameter = fix_parameter(parameter, arrow.result);
  const std::optional<Shape> shape = shape_of(node);
  if (!shape) {
    check_clauses(node, arm, arrow, origin);
    return arm;
  }
  if (!shape->takes(arrow)) {
    Diagnostic& error = report(kWrongParameters, node.span, show(arm));
    if (origin != nullptr) error.label(origin->span, "that type comes from " + origin->what);
    return unknown_;
  }
  const bool is_predicate = table_.kind(arm) == Kind::Predicate;
  const size_t errors = errors_.size();
  Outcomes outcomes;
  const std::optional<Guard> outer = guard_;
  tell_from_rivals(*shape, arrow);
  check_shape(node, *shape, arrow,
              {arrow.result, origin, true, is_predicate ? &outcomes : nullptr});
  guard_ = outer;
  if (!is_predicate || errors != errors_.size()) return arm;
  const TypeId tested = table_.node(arm).children[0];
  for (const bool truth : {true, false}) {
    const std::optional<Facts>& facts = truth ? outcomes.yes : outcomes.no;
    if (!facts) continue;
    const auto known = facts->narrowed.find(shape->lambda->params[0]);
    const TypeId proven = known != facts->narrowed.end() ? known->second : kAnyType;
    const TypeId needed = truth ? tested : table_.complement(tested);
    if (!bounds_.subtype(proven, needed)) {
      report(kUnproven, shape->lambda->body->span, show(needed), truth ? "true" : "false",
             show(proven));
    }
  }
  return arm;
}

TypeId Typer::check_procedure(Node& node, const Want& want) {
  const TypeId expected = expected_type(want);
  std::vector<TypeId> candidates = table_.members(without_grade(expected));
  std::erase_if(candidates, [&](TypeId member) {
    return member.is_atoms() || (table_.atoms(member) != types::Procedure && member != unknown_) ||
           table_.kind(member) == Kind::Variable || table_.kind(member) == Kind::Where ||
           table_.kind(member) == Kind::Cap || table_.kind(member) == Kind::Unused;
  });
  const std::set<const Variable*> used = facts_.used;
  TypeId type = unknown_;
  bool is_checked = candidates.size() == 1;
  if (!is_checked) {
    type = infer_procedure(node);
  } else if (candidates[0] != unknown_) {
    type = check_arms(node, candidates[0], want.origin);
  } else if (const std::optional<Shape> shape = shape_of(node)) {
    check_shape(node, *shape, table_.as_arrow(unknown_arrow(*shape, kAnyType)).value(), {unknown_});
  } else {
    for (Node* clause : std::get<ast::CaseLambda>(node.form).clauses) check(*clause, {unknown_});
  }
  // A closure over a linear variable is linear.
  for (const Variable* variable : linear_) {
    if (!facts_.used.contains(variable) || used.contains(variable)) continue;
    if (want.type && table_.kind(expected) != Kind::Linear) {
      report(kLinearClosure, node.span, variable->name, show(*want.type));
      return conclude(node, unknown_, {.outcomes = want.outcomes});
    }
    type = table_.make({Kind::Linear, {type}});
  }
  is_checked = is_checked && !bounds_.is_flexible(*want.type);
  return conclude(node, type, is_checked ? Want{.outcomes = want.outcomes} : want);
}

}  // namespace jird::typing
