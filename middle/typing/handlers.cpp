// `handler` and `handle`.
#include <algorithm>
#include <utility>

#include "frontend/types/arrows.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;

constexpr SourceError<std::string> kNotHandler{"not-a-handler", "expected a handler, but found {}"};
constexpr SourceError<std::string, std::string> kNeedsReturn{
    "needs-return", "this handler needs a `return` clause, to turn {} into {}"};
constexpr SourceError<std::string> kLinearInHandler{
    "linear-in-handler", "a clause may run any number of times, so it cannot use the linear `{}`"};

bool is_return(const TypedNode::Clause& clause) { return clause.member == nullptr; }

}  // namespace

// The effect hides any outer one of the same name.
TypeId Typer::with_effect(TypeId effect, TypeId effects) {
  const auto [named, tail] = split_effects(table_, effects);
  std::vector<TypeId> all{effect};
  for (const TypeId other : named) {
    if (table_.node(other).binding != table_.node(effect).binding) all.push_back(other);
  }
  all.push_back(tail);
  return make_effects(table_, std::move(all));
}

TypeId Typer::check_handler(const TypedNode& form, TypeId body, TypeId result, TypeId effects,
                            Span span) {
  const TypeId effect = assuming(form.types[0]);
  const TypeId outer = std::exchange(effects_, effects);
  const Facts before = facts_;
  const Origin origin{span, "the result of this handler"};
  const Want want{result, &origin, true};
  if (const auto last = std::ranges::find_if(form.clauses, is_return); last != form.clauses.end()) {
    check_with(last->variables, {&body, 1}, *last->body, want);
    check_on_entry(*last->body, last->variables[0], body);
  } else if (!bounds_.subtype(body, result)) {
    report(kNeedsReturn, span, show(body), show(result));
  }
  for (const Clause& clause : form.clauses) {
    if (is_return(clause)) continue;
    const Checkpoint start = checkpoint();
    facts_.narrowed = before.narrowed;
    const std::vector<TypeId> rigid = variables_of(table_, *clause.member->sig);
    const TypeId general = open_scheme(table_, *clause.member->sig, rigid).body;
    const TypeId declared = split_effects(table_, table_.as_arrow(general)->effects).first[0];
    const ArrowType operation =
        table_
            .as_arrow(table_.substitute(general, table_.node(declared).children,
                                        table_.node(effect).children))
            .value();
    std::vector<TypeId> types = operation.required;
    types.push_back(
        table_.arrow({.required = {operation.result}, .result = result, .effects = effects}));
    check_with(clause.variables, types, *clause.body, want);
    const std::vector<TypeId> written = table_.as_arrow(general)->required;
    for (size_t i = 0; i < written.size(); ++i) {
      if (written[i] != types[i]) check_on_entry(*clause.body, clause.variables[i], types[i]);
    }
    escapes(start, rigid, kAnyType, clause.span);
  }
  for (const Variable* variable : linear_) {
    if (facts_.used.contains(variable) && !before.used.contains(variable))
      report(kLinearInHandler, span, variable->name);
  }
  facts_.narrowed = before.narrowed;
  effects_ = outer;
  return table_.make({Kind::Handler, {effect, body, result, effects}});
}

TypeId Typer::check_handler_form(Node& node, const TypedNode& form, const Want& want) {
  const TypeId expected = expected_type(want);
  for (const TypeId member : table_.members(expected)) {
    if (table_.kind(member) != Kind::Handler) continue;
    const std::vector<TypeId>& parts = table_.node(member).children;
    return check_handler(form, parts[1], parts[2], parts[3], node.span);
  }
  if (is_unknown(table_, expected))
    return check_handler(form, unknown_, unknown_, kAnyType, node.span);
  return check_handler(form, bounds_.new_variable(), bounds_.new_variable(), bounds_.new_variable(),
                       node.span);
}

TypeId Typer::check_handle(Node& node, const TypedNode& form, const Want& want) {
  Node& handler = *form.operands[0];
  Node& body = *form.operands[1];
  const Checkpoint start = checkpoint();
  const TypeId outer = effects_;
  const auto check_body = [&](TypeId effects, Want wanted) {
    effects_ = effects;
    const auto narrowed = facts_.narrowed;
    const TypeId type = check(body, wanted);
    facts_.narrowed = narrowed;
    effects_ = outer;
    return type;
  };
  TypeId result = unknown_;
  if (const TypedNode* written = form_of(handler);
      written != nullptr && written->kind == TypedNode::Kind::Handler) {
    result = want.type && *want.type != kAnyType ? *want.type : bounds_.new_variable();
    const bool returns = std::ranges::any_of(written->clauses, is_return);
    const TypeId type = check_body(with_effect(assuming(written->types[0]), outer),
                                   {returns ? kAnyType : result, want.origin});
    check_handler(*written, type, result, outer, handler.span);
  } else if (const TypeId type = bounds_.settle(instantiate(handler, infer(handler)));
             table_.kind(type) == Kind::Handler) {
    const std::vector<TypeId>& parts = table_.node(type).children;
    result = parts[2];
    if (want.type && !bounds_.is_flexible(*want.type)) bounds_.subtype(result, *want.type);
    perform(node.span, parts[3]);
    const Origin origin{handler.span, "this handler"};
    check_body(with_effect(parts[0], parts[3]), {parts[1], &origin});
  } else {
    if (!is_unknown(table_, type)) report(kNotHandler, handler.span, show(type));
    check_body(kAnyType, {unknown_});
  }
  if (errors_.size() != start.errors) return unknown_;
  return obtain(
      node, bounds_.resolve(result, start.first_variable, solver_.waiting_variables(start.wanted)),
      want);
}

}  // namespace jird::typing
