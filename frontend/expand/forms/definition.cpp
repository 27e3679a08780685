// Definitions of variables.
#include "frontend/expand/forms/definition.h"

#include <array>
#include <unordered_set>
#include <utility>

#include "frontend/expand/forms/lambda.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kNotOneValue{"malformed-form",
                                                "the definition of `{}` needs exactly one value"};

void define_variable(Expander& x, const Form& form, Body& body) {
  if (form[0]->is_pair()) {
    body.define(form[0]->car(), [&x, form] {
      const Expander::Nesting nesting(x, form.syntax);
      return expand_procedure(x, form[0]->cdr(), form.from(1), form.syntax);
    });
    return;
  }
  // The name is bound even if the rest is wrong, so that its uses are not errors too.
  body.define(form[0], [&x, form] {
    if (form.size() != 2) x.reject(kNotOneValue, form.syntax, x.spelling(form[0]));
    return x.expand(form[1]);
  });
}

bool is_one_value(const Node& node) {
  return std::holds_alternative<ast::Constant>(node.form) ||
         std::holds_alternative<ast::Lambda>(node.form) ||
         std::holds_alternative<ast::CaseLambda>(node.form);
}

void define_open_coded(Expander& x, const Form& form, Body& body) {
  const Meaning meaning = x.resolve(x.parse_identifier(form[1])).meaning;
  if (!std::holds_alternative<PrimId>(meaning)) x.reject_shape(form[1], "a primitive");
  Variable* variable = body.define(form[0], [&x, value = form[2]] { return x.expand(value); });
  variable->open_coded = std::get<PrimId>(meaning);
}

constexpr std::array kDefinitionForms{
    CoreForm{"define", define_variable, 1, kMany,
             "(define name value) or (define (name parameter ...) body ...)",
             "Defines a variable or a procedure."},
    CoreForm{"define-values", define_values, 2, 2, "(define-values formals value)",
             "Defines a variable for each result of the value."},
    CoreForm{"define-open-coded", define_open_coded, 3, 3,
             "(define-open-coded name primitive value)",
             "Defines a variable whose calls the primitive does, where it takes their arguments."},
};

}  // namespace

Node* gather_values(const Builder& make, Node* values, size_t count, bool has_rest) {
  Variables params;
  Nodes results;
  for (size_t i = 0; i < count; ++i) {
    params.push_back(make.variable("value"));
    results.push_back(make.reference(params.back()));
  }
  Node* all = make.call(PrimId::vector, std::move(results));
  return make.call(PrimId::apply_values, {make.lambda(std::move(params), has_rest, all), values});
}

Node* gathered_value(const Builder& make, Variable* all, size_t index) {
  return make.call(PrimId::vector_ref, {make.reference(all), make.constant(jird_fixnum(index))});
}

void define_values(Expander& x, const Form& form, Body& body) {
  const Formals formals = parse_formals(x, form[0]);
  for (Syntax* id : formals.items) x.parse_identifier(id);
  const Builder make = x.at(form.syntax);
  if (formals.items.size() == 1) {
    body.define(formals.items[0], [&x, form, make, has_rest = formals.has_rest] {
      Node* value = x.expand(form[1]);
      if (!has_rest && is_one_value(*value)) return value;
      Variable* param = make.variable("value");
      return make.call(PrimId::apply_values,
                       {make.lambda({param}, has_rest, make.reference(param)), value});
    });
    return;
  }
  Variable* all = body.define_hidden("values", form.syntax, [&x, form, make, formals] {
    return gather_values(make, x.expand(form[1]), formals.items.size(), formals.has_rest);
  });
  std::unordered_set<const Name*> defined;
  for (size_t i = 0; i < formals.items.size(); ++i) {
    Syntax* id = formals.items[i];
    if (is_placeholder(x, id)) continue;
    if (!defined.insert(id->name()).second) x.reject_shape(form[0], "names that all differ");
    body.define(id, [make, all, i] { return gathered_value(make, all, i); });
  }
}

CoreForms definition_forms() { return kDefinitionForms; }

}  // namespace jird
