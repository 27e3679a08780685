#include "middle/static/tail_results.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "frontend/types/type_table.h"
#include "middle/static/builtins.h"

namespace jird::statics {
namespace {

using ast::Node;
using ast::Variable;

// Giving up on one local procedure may rule out others, which takes another search.
constexpr size_t kMaxSearches = 4;

bool has_one_signature(const Callee& callee) {
  if (callee.outside != nullptr) return facts_of(*callee.outside).signatures.size() == 1;
  if (callee.procedure == nullptr) return false;
  const auto* cases = std::get_if<ast::CaseLambda>(&callee.procedure->form);
  return cases == nullptr || cases->signature != nullptr;
}

// The expressions that give a body its result. A local procedure that only they call, such as a
// loop, counts as part of the body.
class Tails {
 public:
  Tails(TypeTable& table, const Definitions& definitions, TypeId admitted, Node*& body)
      : table_(table), definitions_(definitions), admitted_(admitted) {
    for (size_t searches = 1; !search(body); ++searches) enters_locals_ = searches < kMaxSearches;
  }

  std::vector<Node**> proven;
  std::vector<Node**> unproven;

 private:
  // Returns whether each procedure that it entered has only tail calls.
  bool search(Node*& body) {
    proven.clear();
    unproven.clear();
    tail_calls_.clear();
    for (unread_ = {&body}; !unread_.empty();) {
      Node** tail = unread_.back();
      unread_.pop_back();
      read(tail);
    }
    const size_t known = escaping_.size();
    for (const auto& [variable, count] : tail_calls_) {
      if (count != 0 && count != definitions_.reference_count(*variable))
        escaping_.insert(variable);
    }
    return escaping_.size() == known;
  }

  void read(Node** tail) {
    auto& form = (*tail)->form;
    if (auto* choice = std::get_if<ast::If>(&form)) {
      unread_.insert(unread_.end(), {&choice->alternative, &choice->consequent});
    } else if (auto* scope = std::get_if<ast::Scope>(&form)) {
      for (const ast::Binding& binding : scope->bindings) note_local(binding);
      unread_.push_back(&scope->body);
    } else if (const auto* call = std::get_if<ast::Call>(&form)) {
      read_call(tail, *call);
    } else {
      unproven.push_back(tail);
    }
  }

  void read_call(Node** tail, const ast::Call& call) {
    if (is_proven(call)) {
      proven.push_back(tail);
    } else if (ast::Lambda* lambda = written_callee(call)) {
      unread_.push_back(&lambda->body);
    } else if (!enter(*call.callee)) {
      unproven.push_back(tail);
    }
  }

  Node* applied_argument(const ast::Call& call) {
    return Builtins::applied_argument(definitions_.resolve(*call.callee), call);
  }

  // A lambda that stands in the call itself, as the body of a `let-values` does.
  ast::Lambda* written_callee(const ast::Call& call) {
    Node* applied = applied_argument(call);
    return std::get_if<ast::Lambda>(&(applied != nullptr ? applied : call.callee)->form);
  }

  void note_local(const ast::Binding& binding) {
    if (enters_locals_ && binding.variable != nullptr && !binding.variable->assigned &&
        !escaping_.contains(binding.variable) && definitions_.reference_count(*binding.variable) &&
        std::holds_alternative<ast::Lambda>(binding.value->form)) {
      tail_calls_.emplace(binding.variable, 0);
    }
  }

  bool enter(const Node& callee) {
    const auto* reference = std::get_if<ast::Reference>(&callee.form);
    const auto local = tail_calls_.find(reference != nullptr ? reference->variable : nullptr);
    if (local == tail_calls_.end()) return false;
    if (local->second++ == 0) {
      unread_.push_back(&std::get<ast::Lambda>(definitions_.value_of(*local->first)->form).body);
    }
    return true;
  }

  bool is_proven(const ast::Call& call) {
    const Node* applied = definitions_.is_open() ? nullptr : applied_argument(call);
    const Callee callee = definitions_.resolve(applied != nullptr ? *applied : *call.callee);
    if (callee.outside != nullptr && callee.outside->module->is_open) return false;
    const ast::Signature* signature = signature_for(callee, call.args.size());
    // The count of applied arguments is not known, so it must not choose the signature.
    if (applied != nullptr && !has_one_signature(callee)) return false;
    return signature != nullptr && signature->result_kind == ast::Signature::Result::Checked &&
           admits(signature->result.base) && !is_redefinable(*call.callee, true);
  }

  // The type of `:object` is that of all records, but its check refuses those of system classes.
  bool admits(TypeId type) {
    return admitted_ == TypeId::of(types::Record) ? type == admitted_
                                                  : table_.is_subtype(type, admitted_);
  }

  // A form of an open module can vouch only for a name that it defines as a procedure itself.
  [[nodiscard]] bool is_redefinable(const Node& callee, bool may_be_defined_here) const {
    const Node* node = &callee;
    while (const auto* scope = std::get_if<ast::Scope>(&node->form)) {
      node = scope->body;
      may_be_defined_here = false;
    }
    const auto* reference = std::get_if<ast::Reference>(&node->form);
    if (reference == nullptr || definitions_.is_outside(*reference->variable)) return false;
    const Module* home = reference->variable->module;
    if (home != nullptr && home->is_open && !may_be_defined_here) return true;
    return is_redefinable(*definitions_.value_of(*reference->variable), false);
  }

  TypeTable& table_;
  const Definitions& definitions_;
  TypeId admitted_;
  bool enters_locals_ = true;
  std::vector<Node**> unread_;
  std::unordered_map<const Variable*, uint32_t> tail_calls_;
  std::unordered_set<const Variable*> escaping_;
};

// In an open module the callee's name may be defined again, and then the result needs its check:
//
//   (let ((argument ...) ... (callee name))
//     (if (eq? callee original) (callee argument ...) (check (callee argument ...))))
Node* guard_call(Expander& x, const Definitions& definitions, Node& node, Variable* check) {
  const auto& call = std::get<ast::Call>(node.form);
  const auto* reference = std::get_if<ast::Reference>(&call.callee->form);
  Module* home = reference != nullptr ? reference->variable->module : nullptr;
  if (home == nullptr || !home->is_open) return &node;

  const Builder make(x.nodes, x.datums, node.span);
  const std::string& name = reference->variable->name;
  Variable* original = make.variable("%" + name);
  home->add_variable(*original);
  Node& definition = *definitions.value_of(*reference->variable);
  Node* procedure = &x.nodes.nodes.emplace_back(std::move(definition));
  definition = *make.let({{nullptr, make.assign(original, procedure)}}, make.reference(original));

  Steps steps;
  for (Node* argument : call.args) steps.push_back({make.variable("argument"), argument});
  Variable* callee = make.variable(name);
  const auto call_it = [&] {
    Nodes arguments;
    for (const ast::Binding& step : steps) arguments.push_back(make.reference(step.variable));
    return make.call(make.reference(callee), std::move(arguments));
  };
  Node* is_original = make.call(PrimId::eq_p, {make.reference(callee), make.reference(original)});
  Node* choice = make.branch(is_original, call_it(), make.call(make.reference(check), {call_it()}));
  steps.push_back({callee, call.callee});
  return make.let(std::move(steps), choice);
}

}  // namespace

void keep_tail_calls(Expander& x, const Definitions& definitions, Node& check) {
  auto& scope = std::get<ast::Scope>(check.form);
  const Tails tails(x.datums.types(), definitions, check.claim->type.base, scope.bindings[0].value);
  if (tails.proven.empty()) return;

  const Builder make(x.nodes, x.datums, check.span);
  Variable* checker = make.variable("%result");
  for (Node** tail : tails.unproven) *tail = make.call(make.reference(checker), {*tail});
  for (Node** tail : tails.proven) *tail = guard_call(x, definitions, **tail, checker);
  const auto [result, body, serves] = scope.bindings[0];
  Node* rest = make.let({scope.bindings.begin() + 1, scope.bindings.end()}, scope.body);
  scope = {{{checker, named_after(checker, make.lambda({result}, false, rest))}}, body, false};
}

}  // namespace jird::statics
