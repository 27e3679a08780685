#include "middle/static/inference.h"

#include <algorithm>
#include <utility>

#include "frontend/expand/builder.h"

namespace jird::statics {
namespace {

using ast::Node;
using ast::Variable;
using Claimed = ast::Claim::Kind;

// How many procedures may stand between a name and the predicate that it wraps.
constexpr size_t kMaxWrappers = 4;
constexpr Estimate kProcedure{{TypeId::of(types::Procedure)}};

bool has_demands(const ast::Signature& signature) {
  return signature.is_typed_def ||
         std::ranges::any_of(signature.parameters,
                             [](const auto& parameter) { return parameter.type.base != kAnyType; });
}

bool is_library(const Variable* variable) {
  return variable != nullptr && variable->module->is_stdlib;
}

}  // namespace

Inference::Inference(Lattice& lattice, Builtins& builtins, const Definitions& definitions,
                     const Questions& questions)
    : lattice_(lattice),
      builtins_(builtins),
      definitions_(definitions),
      questions_(questions),
      cells_(lattice) {
  for (const ast::Binding& step : definitions.steps()) give(step.variable, *step.value);
}

Cell& Inference::cell_of(const Variable& variable) {
  Cell& cell = variables_[&variable];
  if (cell != Cell::None) return cell;
  if (variable.annotation) return cell = cells_.add({lattice_.declared(*variable.annotation)});
  if (definitions_.may_change_outside(variable)) return cell = cells_.add(kUndetermined);
  if (definitions_.is_outside(variable)) {
    const ast::Facts& facts = facts_of(variable);
    return cell = cells_.add({facts.type, facts.is_likely || variable.assigned});
  }
  const bool is_parameter = definitions_.value_of(variable) == nullptr;
  return cell = cells_.add(is_parameter ? kUnknown : Estimate{});
}

Cell Inference::result_cell(const Node& procedure) {
  Cell& cell = results_[&procedure];
  if (cell == Cell::None) cell = cells_.add();
  return cell;
}

void Inference::give(const Variable* variable, Node& value) {
  const bool is_fixed =
      variable == nullptr || variable->annotation || definitions_.may_change_outside(*variable);
  visit(value, is_fixed ? Cell::None : cell_of(*variable));
}

std::optional<TypeId> Inference::tested_by(const Callee& callee, size_t depth) {
  if (const std::optional<TypeId> tested = builtins_.tested_by(callee)) return tested;
  if (callee.outside != nullptr) {
    const ast::Signature* signature = signature_for(callee, 1);
    return signature != nullptr ? signature->tested : std::nullopt;
  }
  if (callee.procedure == nullptr || depth == kMaxWrappers) return std::nullopt;
  const auto* lambda = std::get_if<ast::Lambda>(&callee.procedure->form);
  if (lambda == nullptr || lambda->params.size() != 1 || lambda->has_rest) return std::nullopt;
  const Test test = test_of(*lambda->body, depth + 1);
  if (test.subject != lambda->params[0] || test.if_true.kind != Filter::Kind::Instance) {
    return std::nullopt;
  }
  return test.if_true.tested;
}

Inference::Test Inference::test_of(const Node& condition, size_t depth) {
  const auto type_test = [](const Variable* subject, TypeId type) {
    return Test{subject, {Filter::Kind::Instance, type}, {Filter::Kind::NoInstance, type}};
  };
  bool is_negated = false;
  Test test;
  for (const Node* node = &condition; node != nullptr;) {
    const Node& tested = *std::exchange(node, nullptr);
    const auto* call = std::get_if<ast::Call>(&tested.form);
    if (tested.claim != nullptr && tested.claim->kind == Claimed::Tests) {
      test = type_test(tested.claim->subject, tested.claim->type.base);
    } else if (const auto* reference = std::get_if<ast::Reference>(&tested.form)) {
      test = {reference->variable, {Filter::Kind::True}, {Filter::Kind::False}};
    } else if (const auto* scope = std::get_if<ast::Scope>(&tested.form)) {
      if (scope->bindings.empty()) node = scope->body;
    } else if (call != nullptr && call->args.size() == 1) {
      const Callee callee = definitions_.resolve(*call->callee);
      const auto* operand = std::get_if<ast::Reference>(&call->args[0]->form);
      if (Builtins::is_negation(callee)) {
        is_negated = !is_negated;
        node = call->args[0];
      } else if (const auto type = operand != nullptr ? tested_by(callee, depth) : std::nullopt) {
        test = type_test(operand->variable, *type);
      }
    }
  }
  if (test.subject == nullptr || !definitions_.is_stable(*test.subject)) return {};
  if (is_negated) std::swap(test.if_true, test.if_false);
  return test;
}

void Inference::visit(Node& node, Cell to) {
  if (node.claim == nullptr || node.claim->kind == Claimed::Tests ||
      node.claim->kind == Claimed::EntryCheck) {
    visit_form(node, to);
    return;
  }
  const ast::Claim& claim = *node.claim;
  const Cell value = claim.kind == Claimed::Has ? Cell::None : cells_.add();
  visit_form(node, value);
  if (claim.kind != Claimed::Has) claims_.push_back({&node, value, expects_failure_});
  if (claim.kind == Claimed::Operand || claim.kind == Claimed::MaybeResult) {
    cells_.connect(value, to);
  } else {
    cells_.raise(to, {lattice_.declared(claim.type)});
  }
}

void Inference::visit_form(Node& node, Cell to) {
  if (const auto* constant = std::get_if<ast::Constant>(&node.form)) {
    if (to != Cell::None) cells_.raise(to, builtins_.literal(constant->datum));
  } else if (const auto* reference = std::get_if<ast::Reference>(&node.form)) {
    if (to != Cell::None) cells_.connect(cell_of(*reference->variable), to);
  } else if (const auto* assign = std::get_if<ast::Assign>(&node.form)) {
    give(assign->variable, *assign->value);
    cells_.raise(to, {{TypeId::of(types::Void)}});
  } else if (const auto* choice = std::get_if<ast::If>(&node.form)) {
    visit_choice(*choice, to);
  } else if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    visit_scope(*scope, to);
  } else if (std::holds_alternative<ast::Call>(node.form)) {
    visit_call(node, to);
  } else if (const auto* check = std::get_if<ast::Check>(&node.form)) {
    visit(*check->value, Cell::None);
    cells_.raise(to, kUnknown);
  } else {
    if (!std::holds_alternative<ast::Primitive>(node.form)) visit_procedure(node);
    cells_.raise(to, kProcedure);
  }
}

void Inference::visit_choice(const ast::If& choice, Cell to) {
  visit(*choice.test, Cell::None);
  const Test test = test_of(*choice.test);
  // Of the clauses of a `compiler-typecase`, all but one will be dropped.
  const bool is_typecase = questions_.contains(choice.test);
  if (is_typecase) cells_.raise(std::exchange(to, Cell::None), kUndetermined);
  const bool outer = std::exchange(expects_failure_, expects_failure_ || is_typecase);
  visit_branch(*choice.consequent, to, test.subject, test.if_true);
  visit_branch(*choice.alternative, to, test.subject, test.if_false);
  expects_failure_ = outer;
}

void Inference::visit_branch(Node& node, Cell to, const Variable* subject, Filter filter) {
  if (subject == nullptr || filter.kind == Filter::Kind::All) {
    visit(node, to);
    return;
  }
  Cell& current = cell_of(*subject);
  const Cell outer = std::exchange(current, cells_.add());
  cells_.connect(outer, current, filter);
  visit(node, to);
  current = outer;
}

void Inference::visit_scope(const ast::Scope& scope, Cell to) {
  for (const ast::Binding& binding : scope.bindings) give(binding.variable, *binding.value);
  // The rest of an `or` knows that its first operand was false.
  const Variable* first = scope.bindings.size() == 1 ? scope.bindings[0].variable : nullptr;
  const auto* choice = std::get_if<ast::If>(&scope.body->form);
  if (first == nullptr || first->name != kAcceptedValue || choice == nullptr) {
    visit(*scope.body, to);
    return;
  }
  const Test test = test_of(*scope.bindings[0].value);
  cells_.connect(cell_of(*first), to, {Filter::Kind::True});
  visit_branch(*choice->alternative, to, test.subject, test.if_false);
}

void Inference::visit_procedure(const Node& node) {
  // A typed `def` that declares no result promises none.
  const ast::Signature* signature = signature_for({&node}, 0);
  if (signature != nullptr && signature->is_typed_def &&
      signature->result_kind == ast::Signature::Result::Inferred) {
    cells_.raise(result_cell(node), kUndetermined);
  }
  if (const auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
    const bool outer = std::exchange(expects_failure_, expects_failure_ || lambda->expects_failure);
    visit(*lambda->body, result_cell(node));
    expects_failure_ = outer;
    return;
  }
  for (const Node* clause : std::get<ast::CaseLambda>(node.form).clauses) {
    visit_procedure(*clause);
    cells_.connect(result_cell(*clause), result_cell(node));
  }
}

void Inference::visit_call(Node& node, Cell to) {
  const auto& call = std::get<ast::Call>(node.form);
  const Callee callee = definitions_.resolve(*call.callee);
  Obligation obligation{&node, Cell::None, expects_failure_};
  const auto* named = std::get_if<ast::Reference>(&call.callee->form);
  if (named != nullptr && named->variable->annotation) {
    obligation.subject = cell_of(*named->variable);
  }
  visit(*call.callee, Cell::None);
  if (!is_library(callee.outside)) obligation.signature = signature_for(callee, call.args.size());
  if (obligation.signature != nullptr && !has_demands(*obligation.signature)) {
    obligation.signature = nullptr;
  }
  for (Node* argument : call.args) {
    const bool is_wanted = obligation.signature != nullptr;
    visit(*argument, is_wanted ? obligation.arguments.emplace_back(cells_.add()) : Cell::None);
  }
  if (obligation.subject != Cell::None || obligation.signature != nullptr) {
    calls_.push_back(std::move(obligation));
  }
  if (to == Cell::None) return;
  const Node* applied = Builtins::applied_argument(callee, call);
  pass_result(applied != nullptr ? definitions_.resolve(*applied) : callee, call, to);
}

void Inference::pass_result(const Callee& callee, const ast::Call& call, Cell to) {
  using Result = ast::Signature::Result;
  if (callee.procedure != nullptr) {
    cells_.connect(result_cell(*callee.procedure), to);
    return;
  }
  const bool in_library = is_library(callee.outside);
  const ast::Facts* facts = callee.outside != nullptr ? &facts_of(*callee.outside) : nullptr;
  const bool is_declared = facts != nullptr && facts->signatures.size() == 1 &&
                           facts->signatures[0].result_kind >= Result::Declared;
  if (const auto known = is_declared ? std::nullopt : builtins_.result_of(callee, call)) {
    cells_.raise(to, *known);
  } else if (facts == nullptr || facts->signatures.empty()) {
    const bool may_be_declared = facts != nullptr && (in_library || facts->type.base == kNeverType);
    cells_.raise(to, may_be_declared ? kUndetermined : kUnknown);
  } else {
    for (const ast::Signature& signature : facts->signatures) {
      const bool is_guess = in_library && !is_declared;
      const bool is_void = signature.result_kind == Result::Declared &&
                           signature.result.base == TypeId::of(types::Void);
      const Estimate result{is_void ? StaticType{} : lattice_.declared(signature.result),
                            is_guess || signature.result_kind == Result::Likely};
      cells_.raise(to, is_guess && result.type.base == kAnyType ? kUndetermined : result);
    }
  }
}

}  // namespace jird::statics
