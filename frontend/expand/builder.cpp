#include "frontend/expand/builder.h"

namespace jird {

using ast::Node;
using ast::Variable;

template <typename Form>
Node* Builder::node(Form form) const {
  store_.nodes.push_back({span_, std::move(form)});
  return &store_.nodes.back();
}

Variable* Builder::variable(std::string name) const {
  store_.variables.push_back({std::move(name), span_});
  return &store_.variables.back();
}

Node* Builder::constant(Value value) const { return node(ast::Constant{datums_.hold(value)}); }

Node* Builder::reference(Variable* variable) const { return node(ast::Reference{variable}); }

Node* Builder::primitive(PrimId prim) const { return node(ast::Primitive{prim}); }

Node* Builder::assign(Variable* variable, Node* value) const {
  variable->assigned = true;
  return node(ast::Assign{variable, value});
}

Node* Builder::branch(Node* test, Node* yes, Node* no) const {
  return node(ast::If{test, yes, no});
}

Node* Builder::lambda(Variables params, bool has_rest, Node* body) const {
  return node(ast::Lambda{"", std::move(params), has_rest, body});
}

Node* Builder::case_lambda(Nodes clauses) const {
  return node(ast::CaseLambda{"", std::move(clauses)});
}

Node* Builder::call(Node* callee, Nodes args) const {
  return node(ast::Call{callee, std::move(args)});
}

Node* Builder::call(PrimId prim, Nodes args) const {
  return call(primitive(prim), std::move(args));
}

Node* Builder::check(Variable* variable, TypeBits type) const {
  return node(ast::Check{reference(variable), type});
}

Node* Builder::let(Steps steps, Node* body) const {
  return steps.empty() ? body : node(ast::Scope{std::move(steps), body, false});
}

Node* Builder::letrec(Steps steps, Node* body) const {
  return steps.empty() ? body : node(ast::Scope{std::move(steps), body, true});
}

Node* Builder::claim(ast::Claim::Kind kind, StaticType type, Node* claimed,
                     const Variable* subject) const {
  if (claimed->claim != nullptr) claimed = node(ast::Scope{{}, claimed, false});
  claimed->claim = &store_.claims.emplace_back(ast::Claim{kind, type, span_, subject});
  return claimed;
}

ast::Signature* Builder::signature(ast::Signature parts) const {
  return &store_.signatures.emplace_back(std::move(parts));
}

Node* named_after(const Variable* variable, Node* value) {
  if (auto* lambda = std::get_if<ast::Lambda>(&value->form)) {
    if (lambda->name.empty()) lambda->name = variable->name;
  } else if (auto* cases = std::get_if<ast::CaseLambda>(&value->form)) {
    if (cases->name.empty()) cases->name = variable->name;
    for (Node* clause : cases->clauses) named_after(variable, clause);
  } else if (auto* scope = std::get_if<ast::Scope>(&value->form)) {
    const Variable* bound = scope->bindings.size() == 1 ? scope->bindings[0].variable : nullptr;
    if (bound != nullptr && bound->name == kSharedBody) {
      named_after(variable, scope->bindings[0].value);
      named_after(variable, scope->body);
    }
  }
  return value;
}

}  // namespace jird
