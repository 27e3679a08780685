// `match` puts code that several paths reach in a procedure, and jumps to it by tail calls. Such
// code is a branch like any other: it is checked against the expected type, with what all of those
// paths know.
#include <utility>

#include "frontend/gerbil/match_labels.h"
#include "middle/typing/typer.h"

namespace jird::typing {

void Typer::jump(Label& label, const Nodes& args, Span span) {
  label.arguments.resize(args.size(), kNeverType);
  for (size_t i = 0; i < args.size(); ++i) {
    const TypeId type = infer(*args[i]);
    label.arguments[i] = table_.join(label.arguments[i], type);
  }
  add_path(label.facts, span);
}

// The loop of a pattern with `...`. Its variables are the rest of the list and what it has
// gathered.
TypeId Typer::check_repetition(const ast::Scope& scope, const Want& want) {
  const Variable* loop = scope.bindings[0].variable;
  const auto& lambda = std::get<ast::Lambda>(scope.bindings[0].value->form);
  const TypeId subject = bounds_.settle(infer(*std::get<ast::Call>(scope.body->form).args[0]));
  std::vector<TypeId> types(lambda.params.size(), unknown_);
  if (!is_unknown(table_, subject) && table_.is_subtype(subject, table_.list_of(kAnyType))) {
    types[0] = table_.list_of(table_.list_element(subject));
  }
  // Each turn must leave the linear variables as it found them.
  labels_[loop] = {.facts = facts_};
  const TypeId result = check_with(lambda.params, types, *lambda.body, want);
  labels_.erase(loop);
  return result;
}

std::optional<TypeId> Typer::check_label(Node& node, const ast::Scope& scope, const Want& want) {
  if (scope.bindings.size() != 1 || scope.bindings[0].variable == nullptr) return std::nullopt;
  const Variable* variable = scope.bindings[0].variable;
  const auto* lambda = std::get_if<ast::Lambda>(&scope.bindings[0].value->form);
  if (lambda == nullptr) return std::nullopt;
  if (variable->name == kRepetition) return check_repetition(scope, want);
  if (variable->name != kNextClause && variable->name != kAfterAlternatives) return std::nullopt;
  labels_[variable] = {};
  Branches branches;
  add_branch(branches, check(*scope.body, want), node.span);
  Label label = std::move(labels_.extract(variable).mapped());
  if (label.facts) {
    facts_ = std::move(*label.facts);
    add_branch(branches, check_with(lambda->params, label.arguments, *lambda->body, want),
               node.span);
  }
  return join_branches(std::move(branches));
}

}  // namespace jird::typing
