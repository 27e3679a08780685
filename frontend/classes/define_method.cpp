#include "frontend/classes/define_method.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frontend/classes/annotation.h"
#include "frontend/classes/dispatchers.h"
#include "frontend/classes/support.h"
#include "frontend/gerbil/forms.h"
#include "frontend/gerbil/procedure.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Kind = Parameter::Kind;

constexpr auto kMethodOptions = std::to_array<std::string_view>({"rebind", "interface"});

struct CurrentMethod {
  std::optional<MethodName> method;
};

struct Definition {
  Syntax* name;
  Syntax* type;
  Syntax* procedure;
  const InterfaceInfo* interface = nullptr;
  bool rebinds = false;
};

// (formals body ...), with the first parameter annotated unless it is already.
Syntax* with_typed_receiver(Expander& x, Syntax* clause, Syntax* type) {
  if (!clause->is_pair() || !clause->car()->is_pair()) return clause;
  Syntax* formals = clause->car();
  if (!formals->car()->is_identifier()) return clause;
  const std::array receiver{formals->car(), trust_marker(x, Trust::TrustedReceiver, formals->car()),
                            type};
  formals = x.store.pair(list_at(x, formals->car(), receiver), formals->cdr(), Source::of(formals));
  return x.store.pair(formals, clause->cdr(), Source::of(clause));
}

bool is_positional(const Parameter& parameter) {
  return parameter.kind == Kind::Required || parameter.kind == Kind::Optional;
}

// Gives the parameters without a contract the types that the interface declares for them.
void take_types(Expander& x, Parameters& parameters, const Parameters& declared) {
  auto next = declared.begin();
  bool is_receiver = true;
  for (Parameter& parameter : parameters) {
    auto match = declared.end();
    if (parameter.kind == Kind::Keyword) {
      match = std::ranges::find_if(declared, [&](const Parameter& other) {
        return other.kind == Kind::Keyword && other.keyword->atom() == parameter.keyword->atom();
      });
    } else if (is_positional(parameter) && !std::exchange(is_receiver, false)) {
      match = std::find_if(next, declared.end(), is_positional);
      next = match == declared.end() ? match : match + 1;
    }
    if (match != declared.end() && parameter.contract.empty()) {
      parameter.contract = applied_contract(x, *match);
    }
  }
}

Node* expand_for_interface(Expander& x, const Definition& definition, Parameters parameters,
                           SyntaxList body, Syntax* owner) {
  const InterfaceSyntax::Method declared =
      definition.interface->find_method(definition.name->name()->symbol)->at(x, owner);
  take_types(x, parameters, method_parameters(x, declared.form));
  std::optional<ResultType> result;
  if (declared.result != nullptr) result = parse_result_type(x, declared.result);
  return expand_gerbil_procedure(x, parameters, body, owner, result ? &*result : nullptr);
}

Node* expand_procedure(Expander& x, const Definition& definition, bool types_receiver) {
  Syntax* procedure = definition.procedure;
  const CoreForm* core = x.expand_macros(procedure);
  const auto typed = [&](Syntax* clause) {
    return types_receiver ? with_typed_receiver(x, clause, definition.type) : clause;
  };
  if (core != nullptr && is_gerbil_lambda(*core)) {
    procedure = x.store.pair(procedure->car(), typed(procedure->cdr()), Source::of(procedure));
    if (definition.interface != nullptr) {
      const Form lambda = x.parse(procedure, *core);
      return expand_for_interface(x, definition, parse_parameters(x, lambda[0]), lambda.from(1),
                                  lambda.syntax);
    }
  } else if (core != nullptr && core->name == "case-lambda" && procedure->is_list()) {
    std::vector<Syntax*> items = procedure->items();
    for (Syntax*& clause : items) clause = typed(clause);
    procedure = x.store.list(items, procedure->tail(), Source::of(procedure));
    if (definition.interface != nullptr) {
      return expand_gerbil_clauses(
          x, x.parse(procedure, *core).operands, procedure,
          [&](const Parameters& parameters, SyntaxList body, Syntax* clause) {
            return expand_for_interface(x, definition, parameters, body, clause);
          });
    }
  }
  return x.expand(procedure);
}

Node* expand_method(Expander& x, const Definition& definition, const MethodName& method) {
  std::optional<MethodName>& current = x.state<CurrentMethod>().method;
  const std::optional<MethodName> outer = std::exchange(current, method);
  Node* value = x.at(definition.procedure).unspecified();
  Expander::attempt([&] { value = expand_procedure(x, definition, !method.type.is_computed); });
  current = outer;
  return value;
}

void add_method(Expander& x, const Definition& definition, Syntax* where, Body& body) {
  MethodName method{resolve_class(x, definition.type),
                    x.parse_identifier(definition.name)->name()->symbol};
  std::string spelling = x.spelling(definition.name);
  if (const InterfaceInfo* interface = definition.interface) {
    const std::string owner = x.spelling(interface->syntax.name);
    if (interface->find_method(method.name) == nullptr) {
      x.reject(kUnknownMethod, definition.name, owner, spelling);
    }
    method.name = interface->selector(x, method.name);
    spelling = owner + "::" + spelling;
  }

  Syntax* id =
      x.store.identifier_like(definition.type, x.spelling(definition.type) + "::" + spelling);
  const auto value = [&x, definition, method] { return expand_method(x, definition, method); };
  // Two interfaces may have one name.
  const bool may_be_taken = definition.rebinds || definition.interface != nullptr;
  Variable* procedure = may_be_taken && x.environment.find_innermost(id->name()) != nullptr
                            ? body.define_hidden(x.spelling(id), id, value)
                            : body.define(id, value);
  const auto bind = [&x, make = x.at(where), method, procedure, rebinds = definition.rebinds] {
    return make.let({{nullptr, make.check(procedure, types::Procedure)}},
                    make.call(PrimId::bind_method,
                              {method.type.value(make), make.constant(x.datums[method.name]),
                               make.reference(procedure), make.constant(jird_boolean(rebinds))}));
  };
  body.add_effect(bind, method.type.record_type);
}

void define_method(Expander& x, const Form& form, Body& body) {
  constexpr std::string_view kExpected = "{method Class}";
  const auto head = x.parse_list(form[0], kExpected, 3, 3);
  if (!x.store.is_spelled(head[0], "@method")) x.reject_shape(form[0], kExpected);
  Definition definition{head[1], head[2], form[1]};
  for (const auto& [key, value] : parse_options(x, form.from(2), kMethodOptions)) {
    if (key == "rebind") {
      definition.rebinds = !is_atom(x, value, JIRD_FALSE);
    } else {
      definition.interface = &resolve_interface(x, value);
    }
  }
  add_method(x, definition, form.syntax, body);
}

void implement(Expander& x, const Form& form, Body& body) {
  const InterfaceInfo& interface = resolve_interface(x, form[0]);
  resolve_class(x, form[1]);
  for (Syntax* clause : form.from(2)) {
    const auto parts = x.parse_list(clause, "a clause (method procedure)", 2, 2);
    add_method(x, {parts[0], form[1], parts[1], &interface}, clause, body);
  }
}

constexpr std::array kDefineMethodForms{
    CoreForm{"defmethod", define_method, 2, 6,
             "(defmethod {method Class} procedure [interface: Interface])",
             "Binds a method of a class, which gets the object as its first argument."},
    CoreForm{"implement", implement, 2, kMany, "(implement Interface Class (method procedure) ...)",
             "Binds methods of a class for one interface."},
};

}  // namespace

std::optional<MethodName> current_method(Expander& x) { return x.state<CurrentMethod>().method; }

CoreForms method_definition_forms() { return kDefineMethodForms; }

}  // namespace jird
