// Polymorphic and qualified types: checking against them, using them, and inferring them.
#include <algorithm>
#include <utility>

#include "frontend/typed/questions.h"
#include "frontend/types/binders.h"
#include "frontend/types/variable_order.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;

constexpr SourceError<std::string> kNotValue{
    "not-a-value",
    "only a `lambda`, a literal, a variable, a handler or a constructor of those can have the "
    "polymorphic type {}"};
constexpr SourceError<std::string> kEscape{
    "type-escapes", "the type variable `{}` would be known outside its scope"};

bool is_scheme(const TypeTable& table, TypeId type) {
  return table.kind(type) == Kind::Forall || table.kind(type) == Kind::Qualified;
}

// Makes the hidden parts of a procedure local to it, as plain procedures.
void rename_parts(ast::Node& node,
                  const std::unordered_map<const ast::Variable*, ast::Variable*>& names) {
  if (auto* reference = std::get_if<ast::Reference>(&node.form)) {
    if (const auto found = names.find(reference->variable); found != names.end()) {
      reference->variable = found->second;
    }
  }
  const auto is_split = [&](const ast::Signature* signature) {
    return signature != nullptr && names.contains(signature->unchecked);
  };
  if (auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
    lambda->part = ast::Lambda::Part::Whole;
    if (is_split(lambda->signature)) lambda->signature = nullptr;
  } else if (auto* cases = std::get_if<ast::CaseLambda>(&node.form);
             cases && is_split(cases->signature)) {
    cases->signature = nullptr;
  }
  ast::for_each_part(node, [&](ast::Node& part) { rename_parts(part, names); });
}

}  // namespace

bool Typer::is_value(const Node& node) {
  const auto are_values = [&](const Nodes& nodes) {
    return std::ranges::all_of(nodes, [&](const Node* part) { return is_value(*part); });
  };
  if (const TypedNode* form = form_of(node)) {
    using enum TypedNode::Kind;
    return form->kind == Handler || form->kind == Faulty ||
           ((form->kind == The || form->kind == Pack || form->kind == Grant ||
             form->kind == Record || form->kind == Variant) &&
            are_values(form->operands));
  }
  if (const auto* call = std::get_if<ast::Call>(&node.form)) {
    const auto* callee = std::get_if<ast::Reference>(&call->callee->form);
    return callee != nullptr && data_type_of(x_, *callee->variable) != nullptr &&
           are_values(call->args);
  }
  return is_procedure(node) || std::holds_alternative<ast::Constant>(node.form) ||
         std::holds_alternative<ast::Reference>(node.form) ||
         std::holds_alternative<ast::Primitive>(node.form);
}

void Typer::check_definition(Variable& variable, Node& value) {
  const auto& quantified = x_.state<Registry>().quantified;
  const auto found = quantified.find(&variable);
  const bool is_method = found != quantified.end() && found->second.is_method;
  const Origin origin{variable.span,
                      fmt::format("the {} of `{}`", is_method ? "class" : "`sig`", variable.name)};
  signed_procedure_ = &value;
  check_scheme(value, is_method ? found->second.scheme : *variable.sig, {{}, &origin, true},
               &variable);
}

bool Typer::escapes(const Checkpoint& start, TypeList rigid, TypeId result, Span span) {
  if (rigid.empty()) return false;
  TypeSet reached = bounds_.reached_from_outside(start.trail, start.first_variable);
  any_variable(table_, result, [&](TypeId variable) {
    reached.insert(variable);
    return false;
  });
  const auto escaped =
      std::ranges::find_if(rigid, [&](TypeId one) { return reached.contains(one); });
  if (escaped == rigid.end()) return false;
  if (errors_.size() == start.errors) report(kEscape, span, table_.print(*escaped));
  return true;
}

TypeId Typer::check_scheme(Node& node, TypeId type, Want want, Variable* defined) {
  const auto& all = x_.state<Registry>().quantified;
  const auto entry = all.find(defined);
  const Quantified* written = entry != all.end() ? &entry->second : nullptr;
  const bool is_method = written != nullptr && written->is_method;
  if (table_.kind(type) == Kind::Forall && !is_method && !is_value(node)) {
    const TypeId found = infer(node);
    const bool is_general = table_.kind(found) == Kind::Forall || is_unknown(table_, found);
    if (!is_general || takes_dictionaries(table_, type)) {
      report(kNotValue, node.span, show(type));
    } else if (!bounds_.subtype(found, type)) {
      report_mismatch(node.span, found, type, want.origin);
    } else if (is_unknown(table_, found)) {
      obtain(node, type, want);
    }
    return type;
  }
  const Checkpoint start = checkpoint();
  std::vector<TypeId> rigid = variables_of(table_, type);
  for (size_t i = 0;
       written != nullptr && written->variables.size() >= rigid.size() && i < rigid.size(); ++i) {
    rigid[i] = written->variables[i].second;
  }
  Scheme scheme = open_scheme(table_, type, rigid);
  if (is_method) scheme.body = *defined->sig;
  const Givens outer = solver_.givens;
  const Builder make = at(node);
  const Variables dictionaries = solver_.assume(scheme, [&] { return make.variable("method"); });
  const bool takes_some = takes_dictionaries(table_, type) && !(is_method && dictionaries.empty());
  Variable* self = nullptr;
  if (takes_some && defined != nullptr) {
    self = make.variable(defined->name);
    self->sig = scheme.body;
    if (is_procedure(node) && !defined->assigned) recursions_[defined] = {dictionaries, self};
  }
  const Parts outer_parts = std::exchange(parts_, {});
  const size_t errors = errors_.size();
  check(node, {scheme.body, want.origin, want.is_tail});
  Parts parts = std::exchange(parts_, outer_parts);
  solver_.givens = outer;
  solver_.solve(start.wanted, false);
  if (errors == errors_.size()) escapes(start, rigid, kAnyType, node.span);
  if (takes_some) {
    if (defined == nullptr) parts.clear();
    edit_once(node, [=, this, &node] { abstract(node, dictionaries, self, parts); });
  }
  if (is_method) {
    edit([=, this] {
      defined->sig =
          takes_some ? std::nullopt : std::optional(table_.bind(Kind::Forall, rigid, scheme.body));
    });
  }
  return type;
}

// The value comes to take its dictionaries first. Inside, `self` names it with those applied.
void Typer::abstract(Node& node, const Variables& dictionaries, Variable* self,
                     const Parts& parts) {
  const Builder make = at(node);
  Node* value = displace(x_, node);
  if (self != nullptr) {
    Steps steps;
    std::unordered_map<const Variable*, Variable*> names;
    for (const Variable* part : parts) {
      if (part->name == kSharedBody || names.contains(part)) continue;
      Node& code = *library_.definition(part);
      steps.push_back({names[part] = make.variable(part->name), displace(x_, code)});
      code = *make.unspecified();
    }
    steps.push_back({self, value});
    value = make.letrec(std::move(steps), make.reference(self));
    if (!names.empty()) rename_parts(*value, names);
  }
  node = *make.lambda(dictionaries, false, value);
  if (self != nullptr) named_after(self, &node);
}

ast::Node* Typer::method_code(const Builder& make, const Method& method) {
  if (method.variable == nullptr) return unknown_value(make);
  const auto recursion = recursions_.find(method.variable);
  const auto is_plain = [](const Method& one, const Variable* own) {
    return one.variable == own && one.context.empty();
  };
  if (recursion != recursions_.end() &&
      std::ranges::equal(method.context, recursion->second.dictionaries, is_plain)) {
    return make.reference(recursion->second.self);
  }
  if (method.context.empty()) return make.reference(method.variable);
  Nodes args;
  for (const Method& part : method.context) args.push_back(method_code(make, part));
  return make.call(make.reference(method.variable), std::move(args));
}

TypeId Typer::instantiate(Node& node, TypeId type) {
  for (bool is_outermost = true; is_scheme(table_, type);) {
    const std::vector<TypeId> variables = variables_of(table_, type);
    bounds_.adopt(variables);
    const Scheme scheme = open_scheme(table_, type, variables);
    const Span span = node.span ? node.span : place_;
    std::vector<size_t> positions;
    positions.reserve(scheme.constraints.size());
    for (const TypeId constraint : scheme.constraints)
      positions.push_back(solver_.want(constraint, span));
    solver_.want_implied_lacks(scheme.body, span);
    if (takes_dictionaries(table_, type)) {
      const auto* reference = std::get_if<ast::Reference>(&node.form);
      Variable* taker = reference != nullptr ? reference->variable : nullptr;
      const auto code = [this, &node, positions, taker, is_outermost] {
        const Builder make = at(node);
        std::vector<Method> methods;
        for (const size_t position : positions) solver_.add_evidence(position, methods);
        if (taker != nullptr && is_outermost && !methods.empty()) {
          return method_code(make, {taker, std::move(methods)});
        }
        Nodes args;
        for (const Method& method : methods) args.push_back(method_code(make, method));
        return make.call(displace(x_, node), std::move(args));
      };
      if (taker != nullptr && is_outermost) {
        choose(node, nullptr, code);
      } else {
        edit_once(node, [&node, code] { node.form = code()->form; });
      }
      is_outermost = false;
    }
    type = scheme.body;
  }
  return type;
}

TypeId Typer::generalize(Node& node) {
  const Checkpoint start = checkpoint();
  const Parts outer_parts = std::exchange(parts_, {});
  const TypeId inferred = infer(node);
  const Parts parts = std::exchange(parts_, outer_parts);
  if (is_linear(inferred)) return bounds_.resolve(inferred, start.first_variable);
  solver_.solve(start.wanted, true);
  const TypeSet tied = bounds_.reached_from_outside(start.trail, start.first_variable);
  const auto solved = [&](TypeId type) { return bounds_.zonk(type, start.first_variable, tied); };
  const TypeId type = solved(inferred);
  std::vector<TypeId> variables;
  std::vector<TypeId> rigid;
  any_variable(table_, type, [&](TypeId variable) {
    if (bounds_.is_flexible(variable) && variable >= start.first_variable &&
        !tied.contains(variable)) {
      variables.push_back(variable);
      rigid.push_back(table_.new_variable("a"));
    }
    return false;
  });
  // The residue on those variables joins the scheme.
  TypeNode qualified{Kind::Qualified};
  std::vector<size_t> residue;
  for (size_t i = start.wanted; i < solver_.wanted.size(); ++i) {
    Wanted& one = solver_.wanted[i];
    if (one.state != Wanted::State::Open) continue;
    const TypeId constraint = solved(one.constraint);
    const TypeId general = table_.substitute(constraint, variables, rigid);
    if (general == constraint) continue;
    qualified.children.push_back(one.constraint = general);
    residue.push_back(i);
  }
  qualified.children.push_back(table_.substitute(type, variables, rigid));
  const TypeId body = table_.make(std::move(qualified));
  const TypeId scheme = table_.bind(Kind::Forall, rigid, body);
  if (residue.empty()) return scheme;

  const Givens outer = solver_.givens;
  const Builder make = at(node);
  const Variables dictionaries =
      solver_.assume(open_scheme(table_, scheme, used_variables(table_, rigid, body)),
                     [&] { return make.variable("method"); });
  for (const size_t position : residue) solver_.wanted[position].givens = solver_.givens;
  solver_.givens = outer;
  solver_.solve(start.wanted, false);
  if (takes_dictionaries(table_, scheme)) {
    edit_once(node, [=, this, &node, self = make.variable("procedure")] {
      abstract(node, dictionaries, self, parts);
    });
  }
  return scheme;
}

}  // namespace jird::typing
