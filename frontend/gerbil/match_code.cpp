#include "frontend/gerbil/match_code.h"

#include <algorithm>
#include <utility>

namespace jird {
namespace {

using ast::Node;
using Clauses = std::span<const MatchClause>;

Node* try_in_turn(const Builder& make, Clauses clauses, size_t done, MatchLabel& failure);

// The clauses have at least one more step in common after the `done` ones, or there is only one.
Node* try_group(const Builder& make, Clauses group, size_t done, MatchLabel& failure) {
  const std::span steps(group[0].steps);
  if (group.size() == 1) return wrap_steps(steps.subspan(done), group[0].body, failure);
  const size_t common =
      std::ranges::min_element(group.subspan(1), {}, &MatchClause::shared_count)->shared_count;
  return wrap_steps(steps.subspan(done, common - done), try_in_turn(make, group, common, failure),
                    failure);
}

Node* try_in_turn(const Builder& make, Clauses clauses, size_t done, MatchLabel& failure) {
  Node* later = nullptr;
  while (!clauses.empty()) {
    size_t start = clauses.size() - 1;
    while (start > 0 && clauses[start].shared_count > done) --start;
    if (later == nullptr) {
      later = try_group(make, clauses.subspan(start), done, failure);
    } else {
      MatchLabel next(make);
      Node* group = try_group(make, clauses.subspan(start), done, next);
      later = next.define(later, group);
    }
    clauses = clauses.first(start);
  }
  return later != nullptr ? later : failure.jump();
}

}  // namespace

Node* match_procedure(const Builder& make, Variables params, Node* body) {
  Node* procedure = make.lambda(std::move(params), false, body);
  std::get<ast::Lambda>(procedure->form).name = "match";
  return procedure;
}

Node* MatchLabel::jump() { return jumps_.emplace_back(make_.call(make_.reference(variable_), {})); }

Node* MatchLabel::define(Node* code, Node* scope) {
  if (jumps_.size() > 1) return make_.let({{variable_, match_procedure(make_, {}, code)}}, scope);
  // `code` may be the jump of another label, so it must stay where it is.
  if (jumps_.size() == 1) jumps_[0]->form = ast::Scope{{}, code, false};
  return scope;
}

Node* wrap_steps(std::span<const MatchStep> steps, Node* success, MatchLabel& failure) {
  for (size_t i = steps.size(); i-- > 0;) success = steps[i].wrap(success, failure);
  return success;
}

Node* join_clauses(const Builder& make, Clauses clauses, Node* otherwise) {
  MatchLabel failure(make);
  Node* tries = try_in_turn(make, clauses, 0, failure);
  return failure.define(otherwise, tries);
}

}  // namespace jird
