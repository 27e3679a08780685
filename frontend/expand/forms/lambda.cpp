#include "frontend/expand/forms/lambda.h"

#include <array>

#include "frontend/expand/body.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kUnknownType{"unknown-type", "`{}` is not a type"};

// (name : :type)
ast::Variable* bind_with_contract(Expander& x, Syntax* param, Steps& checks) {
  constexpr std::string_view kExpected = "a contract (name : :type)";
  const auto parts = x.parse_list(param, kExpected, 3, 3);
  if (!x.store.is_spelled(parts[1], ":")) x.reject_shape(param, kExpected);
  const std::string spelling = x.spelling(x.parse_identifier(parts[2]));
  const auto type = spelling.starts_with(':') ? find_type(spelling.substr(1)) : std::nullopt;
  if (!type) x.reject(kUnknownType, parts[2], spelling);
  ast::Variable* variable = x.bind_variable(parts[0]);
  checks.push_back({nullptr, x.at(param).check(variable, *type)});
  return variable;
}

Node* expand_lambda(Expander& x, const Form& form) {
  return expand_procedure(x, form[0], form.from(1), form.syntax);
}

Node* expand_case_lambda(Expander& x, const Form& form) {
  Nodes clauses;
  for (Syntax* clause : form.operands) {
    Expander::attempt([&] {
      const auto parts = x.parse_list(clause, "a clause (formals body ...)", 2);
      clauses.push_back(expand_procedure(x, parts[0], SyntaxList(parts).subspan(1), clause));
    });
  }
  return x.at(form.syntax).case_lambda(std::move(clauses));
}

constexpr std::array kLambdaForms{
    CoreForm{"lambda", expand_lambda, 2, kMany, "(lambda formals body ...)",
             "A procedure. The formals are a list of names, which may end in one for the rest."},
    CoreForm{"case-lambda", expand_case_lambda, 0, kMany, "(case-lambda (formals body ...) ...)",
             "A procedure that runs the first clause that takes its number of arguments."},
};

}  // namespace

Formals parse_formals(Expander& x, Syntax* formals) {
  x.spend(Work::Syntax, formals->length());
  Formals result{formals->items(), !formals->is_list()};
  if (result.has_rest) result.items.push_back(formals->tail());
  return result;
}

bool is_placeholder(Expander& x, const Syntax* id) {
  return x.environment.module().is_gerbil && x.store.is_spelled(id, "_");
}

ast::Variable* bind_local(Expander& x, Syntax* id) {
  const bool repeats = is_placeholder(x, id) && x.environment.find_innermost(id->name()) != nullptr;
  return repeats ? x.new_variable(id) : x.bind_variable(id);
}

Variables bind_formals(Expander& x, const Formals& formals, Steps& checks) {
  Variables params;
  for (Syntax* param : formals.items) {
    const bool has_contract = param->is_pair() && x.environment.module().is_stdlib;
    params.push_back(has_contract ? bind_with_contract(x, param, checks) : bind_local(x, param));
  }
  return params;
}

Node* expand_procedure(Expander& x, Syntax* formals, SyntaxList body, Syntax* owner) {
  const Environment::Scope scope(x.environment);
  const Formals parsed = parse_formals(x, formals);
  Steps checks;
  Variables params = bind_formals(x, parsed, checks);
  const Builder make = x.at(owner);
  return make.lambda(std::move(params), parsed.has_rest,
                     make.let(std::move(checks), expand_body(x, body, owner)));
}

CoreForms lambda_forms() { return kLambdaForms; }

}  // namespace jird
