#include "frontend/gerbil/binder.h"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "frontend/classes/annotation.h"
#include "frontend/expand/forms/lambda.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Kind = Parameter::Kind;
using Renaming = std::unordered_map<const Variable*, Variable*>;

void rename(Node& node, const Renaming& renaming) {
  const auto replace = [&](Variable*& variable) {
    if (const auto found = renaming.find(variable); found != renaming.end())
      variable = found->second;
  };
  if (auto* reference = std::get_if<ast::Reference>(&node.form)) {
    replace(reference->variable);
  } else if (auto* assign = std::get_if<ast::Assign>(&node.form)) {
    replace(assign->variable);
    assign->variable->assigned = true;
  } else if (auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
    for (Variable*& param : lambda->params) replace(param);
  } else if (auto* scope = std::get_if<ast::Scope>(&node.form)) {
    for (ast::Binding& binding : scope->bindings) replace(binding.variable);
  }
  ast::for_each_part(node, [&](Node& part) { rename(part, renaming); });
}

}  // namespace

void Binder::bind(const Parameter& parameter) {
  const Builder make = x_.at(parameter.name);
  Node* fallback =
      parameter.default_value != nullptr ? x_.expand(parameter.default_value) : nullptr;
  Variable* variable = bind_local(x_, parameter.name);
  Variable* received = variable;
  std::optional<Datum> if_omitted;
  if (fallback != nullptr && std::holds_alternative<ast::Constant>(fallback->form)) {
    if_omitted = std::get<ast::Constant>(fallback->form).datum;
  } else if (fallback != nullptr) {
    computes_default_ = true;
    if_omitted = x_.datums.hold(JIRD_UNDEFINED);
    received = make.variable(variable->name);
    Node* is_omitted =
        make.call(PrimId::eq_p, {make.reference(received), make.constant(JIRD_UNDEFINED)});
    steps_.push_back({variable, make.branch(is_omitted, fallback, make.reference(received))});
  } else if (parameter.kind == Kind::KeywordTable) {
    received = make.variable(variable->name);
    Node* convert =
        x_.expand(x_.library_name("gerbil/core/tables", "plist->hash-table-eq", parameter.name));
    steps_.push_back({variable, make.call(convert, {make.reference(received)})});
  }
  received_.emplace(parameter.kind, received);
  lay_out(parameter, if_omitted);

  Held& held = held_.emplace_back(Held{variable, false});
  if (parameter.kind == Kind::KeywordTable || parameter.kind == Kind::Rest) return;
  ast::Signature::Parameter& declared = declared_.parameters.emplace_back();
  if (parameter.kind == Kind::Keyword) declared.keyword = parameter.keyword->atom();
  if (!parameter.contract.empty()) apply_contract(parameter, held, declared);
}

void Binder::apply_contract(const Parameter& parameter, Held& held,
                            ast::Signature::Parameter& declared) {
  const size_t first_check = steps_.size();
  held.variable = annotate(x_, held.variable, parameter.contract, steps_);
  x_.environment.bind(parameter.name->name(), {held.variable, parameter.name->span()});
  for (ast::Binding& check : std::span(steps_).subspan(first_check)) {
    check.value = x_.at(parameter.name).claim(ast::Claim::Kind::EntryCheck, {}, check.value);
  }
  const Contract contract = parse_contract(x_, parameter.contract);
  declared.name = held.variable->name;
  declared.has_predicate = contract.predicate != nullptr;
  if (const std::optional<StaticType> type = held.variable->annotation;
      type && contract.checks_type()) {
    declared.type = *type;
    held.is_checked = true;
  }
}

void Binder::lay_out(const Parameter& parameter, std::optional<Datum> if_omitted) {
  if (parameter.kind == Kind::Required) {
    declared_.required_count = ++layout_.required_count;
  } else if (parameter.kind == Kind::Keyword) {
    layout_.keywords.push_back({parameter.keyword->atom(), if_omitted});
    declared_.takes_keywords = true;
  } else if (parameter.kind == Kind::KeywordTable) {
    declared_.takes_keywords = layout_.takes_any_keyword = true;
  } else if (if_omitted) {
    layout_.optionals.push_back(*if_omitted);
  } else {
    declared_.has_rest = layout_.has_rest = true;
  }
}

Node* Binder::receive(const Builder& make, bool gathers_rest, Node* body) {
  Variables params;
  for (const auto& [kind, variable] : received_) params.push_back(variable);
  return make.lambda(std::move(params), gathers_rest, make.let(std::move(steps_), body));
}

// The body keeps the variables that the names mean, and the entry gets copies.
Node* Binder::receive_copies(const Builder& make, bool gathers_rest, Node* callee) {
  Renaming copies;
  Nodes args;
  for (const Held& held : held_) {
    Variable* copy = copies[held.variable] = &x_.nodes.variables.emplace_back(*held.variable);
    copy->assigned = false;
    args.push_back(make.reference(copy));
  }
  // The callee joins after the renaming, which must not reach it.
  Node* call = make.call(make.unspecified(), std::move(args));
  Node* entry = receive(make, gathers_rest, call);
  rename(*entry, copies);
  std::get<ast::Call>(call->form).callee = callee;
  for (const Held& held : held_) {
    held.variable->is_checked_on_entry = held.is_checked && !copies[held.variable]->assigned;
  }
  return entry;
}

Node* Binder::body_lambda(const Builder& make, Node* body) const {
  Variables params;
  for (const Held& held : held_) params.push_back(held.variable);
  return make.lambda(std::move(params), false, body);
}

Node* Binder::finish(const Builder& make, bool gathers_rest, Node* body) {
  // A closure that a default makes does not share the body's variables.
  const auto is_assigned = [](const Held& held) { return held.variable->assigned; };
  return computes_default_ && std::ranges::any_of(held_, is_assigned)
             ? receive_copies(make, gathers_rest, body_lambda(make, body))
             : receive(make, gathers_rest, body);
}

Binder::Halves Binder::finish_in_halves(const Builder& make, bool gathers_rest, Node* body) {
  const Halves halves{receive_copies(make, gathers_rest, make.reference(declared_.unchecked)),
                      body_lambda(make, body)};
  std::get<ast::Lambda>(halves.entry->form).part = ast::Lambda::Part::Entry;
  std::get<ast::Lambda>(halves.unchecked->form).part = ast::Lambda::Part::Unchecked;
  return halves;
}

}  // namespace jird
