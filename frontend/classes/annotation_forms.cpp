// `using`, `deftype`, and contracts as expressions.
#include <array>

#include "frontend/classes/annotation.h"
#include "frontend/classes/support.h"
#include "frontend/expand/body.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

// Binds the variable, and holds it to the contract. Returns what `annotate` does.
Variable* bind_annotated(Expander& x, const Builder& make, Variable* variable, Node* value,
                         SyntaxList contract, Steps& steps) {
  const size_t first = steps.size();
  steps.push_back({variable, value});
  Variable* annotated = annotate(x, variable, contract, steps);
  if (annotated == variable && parse_contract(x, contract).checks_type()) {
    steps[first].value = make.claim(ast::Claim::Kind::Operand, *variable->annotation, value);
  }
  return annotated;
}

// (marker expression type-or-predicate more ...)
Node* expand_cast(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  std::vector<Syntax*> contract(form.operands);
  const auto* marker = std::get<const CoreForm*>(x.look_up(form.syntax->car()).meaning);
  contract[0] = x.store.atom(intern(x.datums.vm(), marker->name), Source::of(form.syntax));
  const Contract parsed = parse_contract(x, contract);
  Node* value = x.expand(form[0]);
  if (parsed.predicate == nullptr && is_void_type(x, parsed.type)) return value;
  Steps steps;
  Variable* result =
      bind_annotated(x, make, make.variable(x.store.describe(form[0])), value, contract, steps);
  return make.let(std::move(steps), make.reference(result));
}

Node* expand_bindings(Expander& x, SyntaxList bindings, const Form& form) {
  if (bindings.empty()) return expand_body(x, form.from(1), form.syntax);
  const Expander::Nesting nesting(x, bindings[0]);
  const auto parts = x.parse_list(bindings[0], "a binding (name [value] : Type)", 3);
  const bool has_value = !starts_contract(x, parts[1]);
  Node* value = x.expand(has_value ? parts[1] : x.parse_identifier(parts[0]));
  const Environment::Scope scope(x.environment);
  Steps steps;
  Variable* variable = bind_annotated(x, x.at(bindings[0]), x.bind_variable(parts[0]), value,
                                      SyntaxList(parts).subspan(has_value ? 2 : 1), steps);
  x.environment.bind(parts[0]->name(), {variable, parts[0]->span()});
  return x.at(form.syntax).let(std::move(steps), expand_bindings(x, bindings.subspan(1), form));
}

Node* expand_using(Expander& x, const Form& form) {
  const auto items = x.parse_list(form[0], "a binding (name [value] : Type), or a list of them");
  const bool is_single = !items.empty() && items[0]->is_identifier();
  return expand_bindings(x, is_single ? form.from(0).first(1) : SyntaxList(items), form);
}

void define_type(Expander& x, const Form& form, Body& body) {
  const MacroRecipe recipe{&kTypeAliasKind, x.environment.here(), x.parse_identifier(form[1])};
  body.define_keyword(form[0], x.keep(kTypeAliasKind.restore(x, recipe)));
}

constexpr std::array kAnnotationForms{
    CoreForm{":", expand_cast, 2, 2, "(: expression Type)",
             "Checks that the value has the type, or casts it to an interface. It also marks such "
             "a contract."},
    CoreForm{":?", expand_cast, 2, 2, "(:? expression Type)", "As `:`, but lets #f pass."},
    CoreForm{":-", expand_cast, 2, 2, "(:- expression Type)",
             "Gives the value a type without checking it. Its uses are still checked."},
    CoreForm{":~", expand_cast, 2, 4, "(:~ expression predicate [:- Type])",
             "Checks that the value satisfies the predicate."},
    CoreForm{
        .name = "::-",
        .usage = "(name ::- Type)",
        .doc = "Marks a contract that is trusted, while dotted writes and calls stay checked."},
    CoreForm{.name = ":=",
             .usage = "(name : Type := default)",
             .doc = "Comes before the default of a parameter or a slot that has a contract."},
    CoreForm{
        "using", expand_using, 2, kMany, "(using (name [value] : Type) body ...)",
        "Binds names with contracts, so that the body can reach slots and methods as `name.slot`."},
    CoreForm{"deftype", define_type, 2, 2, "(deftype Name Type)",
             "Gives a class or an interface another name, for contracts."},
};

}  // namespace

CoreForms annotation_forms() { return kAnnotationForms; }

}  // namespace jird
