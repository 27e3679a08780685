#include "frontend/gerbil/procedure.h"

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "frontend/classes/annotation.h"
#include "frontend/expand/forms/definition.h"
#include "frontend/expand/forms/lambda.h"
#include "frontend/gerbil/forms.h"
#include "frontend/gerbil/signature.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Kind = Parameter::Kind;

constexpr SourceError<std::string> kNotOneValue{"malformed-form",
                                                "the definition of `{}` needs exactly one value"};

// Binds parameters in the innermost scope, and makes the lambda that receives them.
class Binder {
 public:
  Binder(Expander& x, Signature& signature) : x_(x), signature_(signature) {}

  void bind(const Parameter& parameter) {
    const Builder make = x_.at(parameter.name);
    Node* fallback = parameter.default_value != nullptr ? x_.expand(parameter.default_value) : nullptr;
    Variable* variable = bind_local(x_, parameter.name);
    Variable* received = variable;
    std::optional<Datum> if_omitted;
    if (fallback != nullptr && std::holds_alternative<ast::Constant>(fallback->form)) {
      if_omitted = std::get<ast::Constant>(fallback->form).datum;
    } else if (fallback != nullptr) {
      if_omitted = x_.datums.hold(JIRD_UNDEFINED);
      received = make.variable(variable->name);
      Node* is_omitted = make.call(PrimId::eq_p, {make.reference(received), make.constant(JIRD_UNDEFINED)});
      steps_.push_back({variable, make.branch(is_omitted, fallback, make.reference(received))});
    } else if (parameter.kind == Kind::KeywordTable) {
      received = make.variable(variable->name);
      Node* convert = x_.expand(x_.library_name("gerbil/core/tables", "plist->hash-table-eq", parameter.name));
      steps_.push_back({variable, make.call(convert, {make.reference(received)})});
    }
    if (!parameter.contract.empty()) annotate(x_, variable, parameter.contract, steps_);
    received_.emplace(parameter.kind, received);
    describe(parameter, if_omitted);
  }

  Node* finish(const Builder& make, bool gathers_rest, Node* body) {
    Variables params;
    for (const auto& [kind, variable] : received_) params.push_back(variable);
    return make.lambda(std::move(params), gathers_rest, make.let(std::move(steps_), body));
  }

 private:
  void describe(const Parameter& parameter, std::optional<Datum> if_omitted) {
    if (parameter.kind == Kind::Required) {
      ++signature_.required_count;
    } else if (parameter.kind == Kind::Keyword) {
      signature_.keywords.push_back({parameter.keyword->atom(), if_omitted});
    } else if (parameter.kind == Kind::KeywordTable) {
      signature_.takes_any_keyword = true;
    } else if (if_omitted) {
      signature_.optionals.push_back(*if_omitted);
    } else {
      signature_.has_rest = true;
    }
  }

  Expander& x_;
  Signature& signature_;
  std::multimap<Kind, Variable*> received_;
  Steps steps_;
};

// The whole procedure if its parameters are plain, and otherwise the body for an entry.
Node* expand_shared_body(Expander& x, const Parameters& parameters, const Syntax* owner,
                         Signature& signature, const Body::Deferred& body) {
  const Expander::Nesting nesting(x, owner);
  const Environment::Scope scope(x.environment);
  Binder binder(x, signature);
  for (const Parameter& parameter : parameters) binder.bind(parameter);
  return binder.finish(x.at(owner), signature.has_rest && is_plain(parameters), body());
}

Node* make_procedure(Expander& x, const Parameters& parameters, const Syntax* owner,
                     const Body::Deferred& body) {
  Signature signature;
  Node* lambda = expand_shared_body(x, parameters, owner, signature, body);
  if (is_plain(parameters)) return lambda;
  const Builder make = x.at(owner);
  Variable* shared = make.variable(std::string(kSharedBody));
  return make.let({{shared, lambda}}, make_entry(x, owner, signature, shared));
}

Node* expand_procedure_body(Expander& x, SyntaxList forms, Syntax* owner) {
  if (forms.size() > 1 && jird_is_kind(literal_of(x, forms[0]), JIRD_STRING)) forms = forms.subspan(1);
  if (forms.empty() || !x.is_keyword(forms[0], kArrow)) return expand_body(x, forms, owner);
  if (forms.size() < 3) x.reject_shape(owner, "a type and a body after `=>`");
  check_result_type(x, forms[1]);
  return expand_body(x, forms.subspan(2), owner);
}

Node* expand_clauses(Expander& x, SyntaxList clauses, const Syntax* owner) {
  Nodes lambdas;
  for (Syntax* clause : clauses) {
    Expander::attempt([&] {
      const auto parts = x.parse_list(clause, "a clause (parameters body ...)", 2);
      const Parameters parameters = parse_parameters(x, parts[0]);
      if (!is_plain(parameters)) x.reject_shape(parts[0], "parameters without defaults or keywords");
      lambdas.push_back(expand_gerbil_procedure(x, parameters, SyntaxList(parts).subspan(1), clause));
    });
  }
  return x.at(owner).case_lambda(std::move(lambdas));
}

Node* expand_lambda(Expander& x, const Form& form) { return expand_gerbil_procedure(x, form[0], form.from(1), form.syntax); }

Node* expand_case_lambda(Expander& x, const Form& form) {
  return expand_clauses(x, form.operands, form.syntax);
}

// The shared body gets a definition of its own, so that both are procedures known to their callers.
void define_procedure(Expander& x, Syntax* id, Syntax* formals, Syntax* owner,
                      const Body::Deferred& inside, Body& body) {
  Parameters parameters;
  if (!Expander::attempt([&] { parameters = parse_parameters(x, formals); })) {
    // The name is bound all the same, so that its uses are not errors too.
    body.define(id, [make = x.at(owner)] { return make.unspecified(); });
  } else if (is_plain(parameters)) {
    body.define(id, [=, &x] { return make_procedure(x, parameters, owner, inside); });
  } else {
    const std::string name = x.spelling(x.parse_identifier(id));
    const auto signature = std::make_shared<Signature>();
    Variable* shared = body.define_hidden(std::string(kSharedBody) + "-" + name, owner, [=, &x] {
      Node* lambda = expand_shared_body(x, parameters, owner, *signature, inside);
      std::get<ast::Lambda>(lambda->form).name = name;
      return lambda;
    });
    body.define(id, [=, &x] { return make_entry(x, owner, *signature, shared); });
  }
}

// What the procedure of the head `((f a) b)` returns: one for each of the `later` lambda lists.
Node* expand_curried(Expander& x, SyntaxList later, const Form& form) {
  if (later.empty()) return expand_procedure_body(x, form.from(1), form.syntax);
  return make_procedure(x, parse_parameters(x, later.back()), form.syntax,
                        [&] { return expand_curried(x, later.first(later.size() - 1), form); });
}

void define_with_head(Expander& x, const Form& form, Body& body) {
  if (!form[0]->is_pair()) x.reject_shape(form[0], "a head (name parameter ...)");
  std::vector<Syntax*> later;
  Syntax* head = form[0];
  for (; head->car()->is_pair(); head = head->car()) later.push_back(head->cdr());
  define_procedure(x, head->car(), head->cdr(), form.syntax,
                   [=, &x] { return expand_curried(x, later, form); }, body);
}

bool is_lambda(Expander& x, Syntax* syntax) {
  if (!syntax->is_list() || syntax->length() < 3 || !syntax->car()->is_identifier()) return false;
  const Meaning meaning = x.look_up(syntax->car()).meaning;
  const auto* core = std::get_if<const CoreForm*>(&meaning);
  const auto* expand = core != nullptr ? std::get_if<CoreForm::Expression>(&(*core)->expand) : nullptr;
  return expand != nullptr && *expand == expand_lambda;
}

void define(Expander& x, const Form& form, Body& body) {
  if (form[0]->is_pair()) {
    define_with_head(x, form, body);
  } else if (form.size() == 2 && is_lambda(x, form[1])) {
    const Form lambda{form[1], form[1]->cdr()->items()};
    define_procedure(x, form[0], lambda[0], lambda.syntax,
                     [=, &x] { return expand_procedure_body(x, lambda.from(1), lambda.syntax); }, body);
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

constexpr size_t kMany = CoreForm::kMany;
constexpr std::array kForms{
    CoreForm{"lambda", expand_lambda, 2, kMany, "(lambda parameters body ...)"},
    CoreForm{"lambda%", expand_lambda, 2, kMany, "(lambda% parameters body ...)"},
    CoreForm{"λ", expand_lambda, 2, kMany, "(λ parameters body ...)"},
    CoreForm{"case-lambda", expand_case_lambda, 0, kMany, "(case-lambda (parameters body ...) ...)"},
    CoreForm{"def", define, 1, kMany, "(def name value) or (def (name parameter ...) body ...)"},
    CoreForm{"define", define, 1, kMany, "(define name value) or (define (name parameter ...) body ...)"},
    CoreForm{"definline", define_with_head, 2, kMany, "(definline (name parameter ...) body ...)"},
    CoreForm{"def*", define_by_clauses, 1, kMany, "(def* name (parameters body ...) ...)"},
    CoreForm{"defvalues", define_values, 2, 2, "(defvalues (name ...) value)"},
    CoreForm{"declare", ignore, 0, kMany, "(declare declaration ...)"},
};

}  // namespace

Node* expand_gerbil_procedure(Expander& x, Syntax* formals, SyntaxList body, Syntax* owner) {
  return expand_gerbil_procedure(x, parse_parameters(x, formals), body, owner);
}

Node* expand_gerbil_procedure(Expander& x, const Parameters& parameters, SyntaxList body,
                              Syntax* owner) {
  return make_procedure(x, parameters, owner, [&] { return expand_procedure_body(x, body, owner); });
}

CoreForms procedure_forms() { return kForms; }

}  // namespace jird
