// `sig`, `compiler-typecase` and `define-specialization`.
#include <array>
#include <memory>
#include <utility>

#include "frontend/expand/body.h"
#include "frontend/typed/questions.h"
#include "frontend/typed/signed_values.h"
#include "frontend/typed/written_types.h"
#include "frontend/types/type_table.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kSigAlone{
    "sig-without-definition", "this `sig` must come before a definition of `{}` in the same body"};
constexpr SourceError<std::string> kSecondSig{"duplicate-sig", "`{}` already has a `sig`"};
constexpr SourceError<std::string> kNotSpecializable{
    "not-specializable", "`{}` is not a procedure, so it cannot be specialized"};

void attach_sig(Expander& x, const Form& form, bool is_interactive) {
  Syntax* id = form[0];
  // There the definition is a later form, which will find this variable.
  if (is_interactive) x.resolve(id);
  const Binding* binding = x.environment.find_innermost(id->name());
  const bool is_own = binding != nullptr && !binding->is_imported;
  auto* const* variable = is_own ? std::get_if<Variable*>(&binding->meaning) : nullptr;
  Registry& registry = use_registry(x);
  if (variable == nullptr || declaration_of(x.datums.types(), *variable) ||
      registry.hoisted.contains(*variable)) {
    x.reject(kSigAlone, form.syntax, x.spelling(id));
  }
  if ((*variable)->sig && !is_interactive) x.reject(kSecondSig, form.syntax, x.spelling(id));
  NamedVariables variables;
  const TypeId type = expand_type(x, form[1], {.quantified = &variables});
  (*variable)->sig = type;
  registry.quantified.insert_or_assign(*variable, Quantified{type, std::move(variables)});
}

void declare_sig(Expander& x, const Form& form, Body& body) {
  Syntax* id = x.parse_identifier(form[0]);
  const bool is_interactive =
      x.environment.module().is_interactive && x.environment.here().depth == 0;
  const Binding* earlier = x.environment.find_innermost(id->name());
  if (earlier != nullptr && !earlier->is_imported && !is_interactive) {
    postponing_errors(x, [&] { x.report(kSigAlone, form.syntax, x.spelling(id)); });
    return;
  }
  body.add_effect([&x, form, is_interactive]() -> Node* {
    postponing_errors(x, [&] { attach_sig(x, form, is_interactive); });
    return nullptr;
  });
}

Node* expand_typecase(Expander& x, const Form& form) {
  Expander::Nesting nesting(x, form.syntax);
  const Builder make = x.at(form.syntax);
  Variable* subject = make.variable("subject");
  Node* value = x.expand(form[0]);
  std::vector<std::pair<TypeId, Node*>> clauses;
  Node* choice = nullptr;
  for (Syntax* clause : form.from(1)) {
    nesting.deepen(clause);
    if (choice != nullptr) x.reject(kElseNotLast, clause);
    const auto parts = x.parse_list(clause, "a clause (type body ...)", 2);
    const bool is_else = x.is_keyword(parts[0], kElse);
    const TypeId type = is_else ? kAnyType : expand_type(x, parts[0]);
    Node* body = expand_body(x, SyntaxList(parts).subspan(1), clause);
    if (is_else) {
      choice = body;
    } else {
      clauses.emplace_back(type, body);
    }
  }
  x.store.keep_scratch();
  Questions& questions = x.state<TypedForms>().questions;
  if (choice == nullptr) choice = ask(questions, make, {subject}, {Question::Kind::NoMatch, {}});
  for (size_t i = clauses.size(); i-- > 0;) {
    Node* test = ask(questions, make, {subject}, {Question::Kind::Choice, {clauses[i].first}});
    choice = make.branch(test, clauses[i].second, choice);
  }
  return make.let({{subject, value}}, choice);
}

TypedForms::Callee specialized_callee(Expander& x, Syntax* name) {
  const Meaning meaning = x.resolve(x.parse_identifier(name)).meaning;
  if (const auto* prim = std::get_if<PrimId>(&meaning)) return *prim;
  auto* const* variable = std::get_if<Variable*>(&meaning);
  if (variable == nullptr) x.reject(kNotSpecializable, name, x.spelling(name));
  return *variable;
}

Node* expand_specialization(Expander& x, const Form& form, Variable* procedure) {
  const auto head = x.parse_list(form[0], "a head (name (parameter type) ...)", 1);
  const TypedForms::Callee callee = specialized_callee(x, head[0]);
  UserSpecialization specialization{{}, procedure};
  std::vector<Syntax*> names;
  for (Syntax* parameter : SyntaxList(head).subspan(1)) {
    const auto parts = x.parse_list(parameter, "a parameter (name type)", 2, 2);
    names.push_back(parts[0]);
    specialization.parameters.push_back(expand_type(x, parts[1]));
  }
  const TypeId result = form.size() == 3 ? expand_type(x, form[1]) : kAnyType;

  const Environment::Scope scope(x.environment);
  Variables params;
  for (Syntax* name : names) params.push_back(x.bind_variable(name));
  Node* body = x.expand(form.operands.back());
  check_value(x, *body, result, "the result of this specialization");
  x.store.keep_scratch();
  auto& forms = x.state<TypedForms>();
  const Builder make = x.at(form.syntax);
  Node* declared =
      ask(forms.questions, make, params, {Question::Kind::Assumption, specialization.parameters});
  forms.specializations[{&x.environment.module(), callee}].push_back(std::move(specialization));
  Node* lambda = make.lambda(std::move(params), false, make.let({{nullptr, declared}}, body));
  std::get<ast::Lambda>(lambda->form).name = x.spelling(head[0]);
  return lambda;
}

void define_specialization(Expander& x, const Form& form, Body& body) {
  const auto procedure = std::make_shared<Variable*>();
  *procedure = body.define_hidden(std::string(kSpecialization), form.syntax, [&x, form, procedure] {
    return expand_specialization(x, form, *procedure);
  });
}

constexpr std::array kTypedForms{
    CoreForm{"%sig", declare_sig, 2, 2, "(sig name type)",
             "Declares the type of a later definition, which is then checked statically."},
    CoreForm{"%compiler-typecase", expand_typecase, 1, kMany,
             "(compiler-typecase value (type body ...) ... [(else body ...)])",
             "Compiles only the first clause whose type covers all that is inferred of the value."},
    CoreForm{"%define-specialization", define_specialization, 2, 3,
             "(define-specialization (name (parameter type) ...) [result-type] expression)",
             "Replaces this module's calls whose arguments are known to have these types."},
};

}  // namespace

CoreForms typed_forms() { return kTypedForms; }

}  // namespace jird
