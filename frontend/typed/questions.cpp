#include "frontend/typed/questions.h"

#include <unordered_set>
#include <utility>

#include "frontend/ast_queries.h"
#include "frontend/typed/signed_values.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

class Poser {
 public:
  Poser(Expander& x, const Module& module, Questions& questions)
      : x_(x), module_(module), forms_(x.state<TypedForms>()), questions_(questions) {}

  void visit_step(const ast::Binding& step) {
    visit_value(step.variable, *step.value);
    check(step.variable, *step.value);
  }

 private:
  void check(Variable* variable, Node& value) {
    if (variable == nullptr) return;
    auto* lambda = std::get_if<ast::Lambda>(&value.form);
    if (lambda != nullptr && variable->name.starts_with(kSharedBody)) bodies_[variable] = lambda;
    if (variable->sig) check_against_sig(x_, *variable, value, bodies_, questions_);
  }

  // In its own body, a specialization does not apply: a call there means the general procedure.
  void visit_value(const Variable* variable, Node& value) {
    const bool hides = variable != nullptr && variable->name == kSpecialization;
    if (hides) enclosing_.insert(variable);
    visit(value);
    if (hides) enclosing_.erase(variable);
  }

  void visit_scope(const ast::Scope& scope) {
    for (const auto& binding : scope.bindings) {
      if (binding.variable != nullptr && binding.variable->name == kSpecialization) {
        local_.insert(binding.variable);
      }
    }
    for (const ast::Binding& binding : scope.bindings) visit_step(binding);
    visit(*scope.body);
    for (const ast::Binding& binding : scope.bindings) local_.erase(binding.variable);
  }

  void visit(Node& node) {
    if (const auto* assign = std::get_if<ast::Assign>(&node.form)) {
      visit_step({assign->variable, assign->value});
    } else if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
      visit_scope(*scope);
    } else {
      ast::for_each_part(node, [&](Node& part) { visit(part); });
      if (!std::holds_alternative<ast::Call>(node.form)) return;
      questions_.insert(forms_.questions.extract(&node));
      specialize(node);
    }
  }

  [[nodiscard]] std::vector<UserSpecialization> specializations_of(const ast::Call& call) const {
    const auto found = forms_.specializations.find({&module_, callee_named_by(*call.callee)});
    if (found == forms_.specializations.end()) return {};
    std::vector<UserSpecialization> all = found->second;
    std::erase_if(all, [&](const UserSpecialization& one) {
      const bool is_in_scope = one.procedure->module != nullptr || local_.contains(one.procedure);
      return one.parameters.size() != call.args.size() || !is_in_scope ||
             enclosing_.contains(one.procedure);
    });
    return all;
  }

  void specialize(Node& node) {
    const ast::Call& call = std::get<ast::Call>(node.form);
    const std::vector<UserSpecialization> all = specializations_of(call);
    if (all.empty()) return;
    const Builder make(x_.nodes, x_.datums, node.span);
    Steps steps;
    Variables args;
    for (Node* arg : call.args) {
      steps.push_back({args.emplace_back(make.variable("argument")), arg});
    }
    const auto call_of = [&](Node* callee) {
      Nodes references;
      for (Variable* arg : args) references.push_back(make.reference(arg));
      return make.call(callee, std::move(references));
    };
    Node* choice = call_of(call.callee);
    for (size_t i = all.size(); i-- > 0;) {
      choice = make.branch(ask(questions_, make, args, {Question::Kind::Choice, all[i].parameters}),
                           call_of(make.reference(all[i].procedure)), choice);
    }
    node.form = make.let(std::move(steps), choice)->form;
  }

  Expander& x_;
  const Module& module_;
  TypedForms& forms_;
  Questions& questions_;
  SharedBodies bodies_;
  // The procedures of specializations: of the bodies around this place, and around it themselves.
  std::unordered_set<const Variable*> local_;
  std::unordered_set<const Variable*> enclosing_;
};

void settle(Expander& x, Node& node, const Questions& questions, const Answers& answers) {
  ast::for_each_part(node, [&](Node& part) { settle(x, part, questions, answers); });
  if (questions.contains(&node)) node.form = ast::Constant{x.datums.hold(JIRD_VOID)};
  const auto* choice = std::get_if<ast::If>(&node.form);
  if (choice == nullptr || !questions.contains(choice->test)) return;
  const auto answer = answers.find(choice->test);
  node = *(answer == answers.end() || answer->second ? choice->consequent : choice->alternative);
}

}  // namespace

TypedForms::Callee callee_named_by(const Node& node) {
  if (const auto* primitive = std::get_if<ast::Primitive>(&node.form)) return primitive->prim;
  return ast::variable_in(node);
}

Node* ask(Questions& questions, const Builder& make, const Variables& subjects, Question question) {
  Nodes references;
  for (Variable* subject : subjects) references.push_back(make.reference(subject));
  Node* node = make.call(PrimId::vector, std::move(references));
  questions.emplace(node, std::move(question));
  return node;
}

void pose_questions(Expander& x, const Module& module, const Steps& steps, Questions& questions) {
  Poser poser(x, module, questions);
  for (const ast::Binding& step : steps) poser.visit_step(step);
}

void apply_answers(Expander& x, const Steps& steps, const Questions& questions,
                   const Answers& answers) {
  for (const ast::Binding& step : steps) settle(x, *step.value, questions, answers);
}

Node* displace(Expander& x, const Node& node) { return &x.nodes.nodes.emplace_back(node); }

}  // namespace jird
