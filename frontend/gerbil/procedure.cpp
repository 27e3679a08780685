#include "frontend/gerbil/procedure.h"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "frontend/classes/annotation.h"
#include "frontend/expand/forms/definition.h"
#include "frontend/gerbil/binder.h"
#include "frontend/gerbil/forms.h"
#include "frontend/gerbil/signature.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kNotOneValue{"malformed-form",
                                                "the definition of `{}` needs exactly one value"};

constexpr std::string_view kUncheckedPrefix = "__";

// Expands a body, and enters its declared result in the signature.
using BodyMaker = std::function<Node*(ast::Signature&)>;

// What the definitions that make up one procedure share.
struct Parts {
  Signature layout = {};
  ast::Signature declared = {};
  Node* checking_entry = nullptr;
};

// The whole procedure if its parameters are plain, and otherwise the body for an entry. If the
// signature names an unchecked body, it gives that, and leaves the rest in `parts`.
Node* expand_shared_body(Expander& x, const Parameters& parameters, const Syntax* owner,
                         Parts& parts, const BodyMaker& make_body) {
  const Expander::Nesting nesting(x, owner);
  const Environment::Scope scope(x.environment);
  Binder binder(x, parts.layout, parts.declared);
  for (const Parameter& parameter : parameters) binder.bind(parameter);
  Node* body = make_body(parts.declared);
  const bool gathers_rest = parts.layout.has_rest && is_plain(parameters);
  if (parts.declared.unchecked == nullptr) return binder.finish(x.at(owner), gathers_rest, body);
  const Binder::Halves halves = binder.finish_in_halves(x.at(owner), gathers_rest, body);
  parts.checking_entry = halves.entry;
  return halves.unchecked;
}

// Returns the procedure. It gets the signature, unless that says no more than its own shape does.
Node* with_signature(Expander& x, const Parameters& parameters, const Parts& parts,
                     Node* procedure) {
  if (is_plain(parameters) && !has_contract(parameters) &&
      parts.declared.result_kind == ast::Signature::Result::Inferred) {
    return procedure;
  }
  const ast::Signature* signature = &x.nodes.signatures.emplace_back(parts.declared);
  if (auto* lambda = std::get_if<ast::Lambda>(&procedure->form)) {
    lambda->signature = signature;
  } else {
    std::get<ast::CaseLambda>(procedure->form).signature = signature;
  }
  return procedure;
}

Node* make_procedure(Expander& x, const Parameters& parameters, const Syntax* owner,
                     const BodyMaker& make_body) {
  Parts parts;
  Node* lambda = expand_shared_body(x, parameters, owner, parts, make_body);
  if (is_plain(parameters)) return with_signature(x, parameters, parts, lambda);
  const Builder make = x.at(owner);
  Variable* shared = make.variable(std::string(kSharedBody));
  Node* entry = make_entry(x, owner, parts.layout, shared);
  return make.let({{shared, lambda}}, with_signature(x, parameters, parts, entry));
}

Node* expand_procedure_body(Expander& x, SyntaxList forms, Syntax* owner, ast::Signature& declared,
                            const ResultType* imposed = nullptr) {
  if (forms.size() > 1 && jird_is_kind(literal_of(x, forms[0]), JIRD_STRING))
    forms = forms.subspan(1);
  std::optional<ResultType> own;
  if (!forms.empty() && x.is_keyword(forms[0], kArrow)) {
    if (forms.size() < 3) x.reject_shape(owner, "a type and a body after `=>`");
    own = parse_result_type(x, forms[1]);
    forms = forms.subspan(2);
  }
  Node* body = expand_body(x, forms, owner);
  for (const ResultType* result :
       std::array<const ResultType*, 2>{own ? &*own : nullptr, imposed}) {
    if (result == nullptr) continue;
    using Result = ast::Signature::Result;
    declared.result_kind = result->is_maybe ? Result::Checked : Result::Declared;
    declared.result = result->type;
    body = declare_result(x, *result, body, declared.is_typed_def || imposed != nullptr);
  }
  return body;
}

Node* expand_clauses(Expander& x, SyntaxList clauses, const Syntax* owner) {
  return expand_gerbil_clauses(x, clauses, owner,
                               [&](const Parameters& parameters, SyntaxList body, Syntax* clause) {
                                 return expand_gerbil_procedure(x, parameters, body, clause);
                               });
}

Node* expand_lambda(Expander& x, const Form& form) {
  return expand_gerbil_procedure(x, form[0], form.from(1), form.syntax);
}

Node* expand_case_lambda(Expander& x, const Form& form) {
  return expand_clauses(x, form.operands, form.syntax);
}

// The prelude's procedures fail as primitives do, under their own names, so they stay whole.
bool has_unchecked_body(Expander& x, const Parameters& parameters) {
  const Module& module = x.environment.module();
  if (module.is_stdlib && !module.id.starts_with("std/")) return false;
  return std::ranges::any_of(parameters, [&](const Parameter& parameter) {
    if (parameter.contract.empty()) return false;
    const Contract contract = parse_contract(x, parameter.contract);
    return contract.predicate != nullptr || contract.checks_type();
  });
}

// Each lambda of the procedure gets a definition of its own, so that it is known to its callers.
// Only a definition with a head can be typed.
void define_procedure(Expander& x, Syntax* id, Syntax* formals, Syntax* owner, bool has_head,
                      const BodyMaker& inside, Body& body) {
  Parameters parameters;
  bool is_split = false;
  if (!Expander::attempt([&] {
        parameters = parse_parameters(x, formals);
        is_split = has_unchecked_body(x, parameters);
      })) {
    // The name is bound all the same, so that its uses are not errors too.
    body.define(id, [make = x.at(owner)] { return make.unspecified(); });
    return;
  }
  const std::string name = x.spelling(x.parse_identifier(id));
  const auto define_part = [&](const std::string& prefix, const Body::Deferred& lambda) {
    return body.define_hidden(prefix + name, owner, [name, lambda] {
      Node* part = lambda();
      std::get<ast::Lambda>(part->form).name = name;
      return part;
    });
  };
  const auto parts = std::make_shared<Parts>();
  parts->declared.is_typed_def = has_head && has_contract(parameters);
  Body::Deferred next = [=, &x] {
    return expand_shared_body(x, parameters, owner, *parts, inside);
  };
  if (is_split) {
    parts->declared.unchecked = define_part(std::string(kUncheckedPrefix), next);
    next = [parts] {
      if (parts->checking_entry == nullptr) throw FormRejected{};
      return parts->checking_entry;
    };
  }
  if (!is_plain(parameters)) {
    Variable* shared = define_part(std::string(kSharedBody) + "-", next);
    next = [=, &x] { return make_entry(x, owner, parts->layout, shared); };
  }
  body.define(id, [=, &x] { return with_signature(x, parameters, *parts, next()); });
}

// What the procedure of the head `((f a) b)` returns: one for each of the `later` lambda lists.
Node* expand_curried(Expander& x, SyntaxList later, const Form& form, ast::Signature& declared) {
  if (later.empty()) return expand_procedure_body(x, form.from(1), form.syntax, declared);
  return make_procedure(x, parse_parameters(x, later.back()), form.syntax,
                        [&](ast::Signature& inner) {
                          return expand_curried(x, later.first(later.size() - 1), form, inner);
                        });
}

void define_with_head(Expander& x, const Form& form, Body& body) {
  if (!form[0]->is_pair()) x.reject_shape(form[0], "a head (name parameter ...)");
  std::vector<Syntax*> later;
  Syntax* head = form[0];
  for (; head->car()->is_pair(); head = head->car()) later.push_back(head->cdr());
  const auto inside = [=, &x](ast::Signature& declared) {
    return expand_curried(x, later, form, declared);
  };
  define_procedure(x, head->car(), head->cdr(), form.syntax, true, inside, body);
}

bool is_lambda(Expander& x, Syntax* syntax) {
  if (!syntax->is_list() || syntax->length() < 3 || !syntax->car()->is_identifier()) return false;
  const Meaning meaning = x.look_up(syntax->car()).meaning;
  const auto* core = std::get_if<const CoreForm*>(&meaning);
  return core != nullptr && is_gerbil_lambda(**core);
}

void define(Expander& x, const Form& form, Body& body) {
  if (form[0]->is_pair()) {
    define_with_head(x, form, body);
  } else if (form.size() == 2 && is_lambda(x, form[1])) {
    const Form lambda{form[1], form[1]->cdr()->items()};
    const auto inside = [=, &x](ast::Signature& declared) {
      return expand_procedure_body(x, lambda.from(1), lambda.syntax, declared);
    };
    define_procedure(x, form[0], lambda[0], lambda.syntax, false, inside, body);
  } else {
    body.define(form[0], [=, &x] {
      if (form.size() != 2) x.reject(kNotOneValue, form.syntax, x.spelling(form[0]));
      return x.expand(form[1]);
    });
  }
}

void define_by_clauses(Expander& x, const Form& form, Body& body) {
  body.define(form[0], [=, &x] { return expand_clauses(x, form.from(1), form.syntax); });
}

std::vector<Syntax*> ignore(Expander& /*x*/, const Form& /*form*/) { return {}; }

constexpr std::array kProcedureForms{
    CoreForm{"lambda", expand_lambda, 2, kMany, "(lambda parameters body ...)",
             "A procedure. Its parameters may be optional, be keywords and have contracts."},
    CoreForm{"lambda%", expand_lambda, 2, kMany, "(lambda% parameters body ...)",
             "The same as `lambda`."},
    CoreForm{"λ", expand_lambda, 2, kMany, "(λ parameters body ...)", "The same as `lambda`."},
    CoreForm{"case-lambda", expand_case_lambda, 0, kMany, "(case-lambda (parameters body ...) ...)",
             "A procedure that runs the first clause that takes its number of arguments."},
    CoreForm{"def", define, 1, kMany, "(def name value) or (def (name parameter ...) body ...)",
             "Defines a variable or a procedure. Parameters may be optional, be keywords and have "
             "contracts."},
    CoreForm{"define", define, 1, kMany,
             "(define name value) or (define (name parameter ...) body ...)", "The same as `def`."},
    CoreForm{"definline", define_with_head, 2, kMany, "(definline (name parameter ...) body ...)",
             "Defines a procedure, as `def` does. The optimizer decides what to inline."},
    CoreForm{"def*", define_by_clauses, 1, kMany, "(def* name (parameters body ...) ...)",
             "Defines a procedure with a clause for each number of arguments."},
    CoreForm{"defvalues", define_values, 2, 2, "(defvalues (name ...) value)",
             "Defines a variable for each result of the value."},
    CoreForm{"declare", ignore, 0, kMany, "(declare declaration ...)",
             "Is accepted, and has no effect."},
};

}  // namespace

Node* expand_gerbil_procedure(Expander& x, Syntax* formals, SyntaxList body, Syntax* owner) {
  return expand_gerbil_procedure(x, parse_parameters(x, formals), body, owner);
}

Node* expand_gerbil_procedure(Expander& x, const Parameters& parameters, SyntaxList body,
                              Syntax* owner, const ResultType* imposed) {
  return make_procedure(x, parameters, owner, [&](ast::Signature& declared) {
    return expand_procedure_body(x, body, owner, declared, imposed);
  });
}

Node* expand_gerbil_clauses(Expander& x, SyntaxList clauses, const Syntax* owner,
                            const ClauseExpander& expand) {
  Nodes lambdas;
  for (Syntax* clause : clauses) {
    Expander::attempt([&] {
      const auto parts = x.parse_list(clause, "a clause (parameters body ...)", 2);
      const Parameters parameters = parse_parameters(x, parts[0]);
      if (!is_plain(parameters))
        x.reject_shape(parts[0], "parameters without defaults or keywords");
      lambdas.push_back(expand(parameters, SyntaxList(parts).subspan(1), clause));
    });
  }
  return x.at(owner).case_lambda(std::move(lambdas));
}

bool is_gerbil_lambda(const CoreForm& core) {
  const auto* expand = std::get_if<CoreForm::Expression>(&core.expand);
  return expand != nullptr && *expand == expand_lambda;
}

CoreForms procedure_forms() { return kProcedureForms; }

}  // namespace jird
