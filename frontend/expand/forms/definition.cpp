// Definitions of variables.
#include <array>

#include "frontend/expand/body.h"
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

void define_values(Expander& x, const Form& form, Body& body) {
  const Formals formals = parse_formals(x, form[0]);
  for (Syntax* id : formals.items) x.parse_identifier(id);
  const size_t count = formals.items.size();
  // One value passes as it is, and any other number in a vector.
  const auto receive = [&x, form, formals, count] {
    const Builder make = x.at(form.syntax);
    Node* values = x.expand(form[1]);
    const Environment::Scope scope(x.environment);
    Variables params;
    Nodes results;
    for (Syntax* id : formals.items) {
      params.push_back(x.bind_variable(id));
      results.push_back(make.reference(params.back()));
    }
    Node* result = count == 1 ? results[0] : make.call(PrimId::vector, std::move(results));
    return make.call(PrimId::apply_values,
                     {make.lambda(std::move(params), formals.has_rest, result), values});
  };
  if (count == 1) {
    body.define(formals.items[0], receive);
    return;
  }
  Variable* all = body.define_hidden("values", form.syntax, receive);
  for (size_t i = 0; i < count; ++i) {
    body.define(formals.items[i], [make = x.at(form.syntax), all, i] {
      return make.call(PrimId::vector_ref, {make.reference(all), make.constant(jird_fixnum(i))});
    });
  }
}

void define_open_coded(Expander& x, const Form& form, Body& body) {
  const Meaning meaning = x.resolve(x.parse_identifier(form[1])).meaning;
  if (!std::holds_alternative<PrimId>(meaning)) x.reject_shape(form[1], "a primitive");
  Variable* variable = body.define(form[0], [&x, value = form[2]] { return x.expand(value); });
  variable->open_coded = std::get<PrimId>(meaning);
}

constexpr std::array kForms{
    CoreForm{"define", define_variable, 1, CoreForm::kMany,
             "(define name value) or (define (name parameter ...) body ...)"},
    CoreForm{"define-values", define_values, 2, 2, "(define-values formals value)"},
    CoreForm{"define-open-coded", define_open_coded, 3, 3,
             "(define-open-coded name primitive value)"},
};

}  // namespace

CoreForms definition_forms() { return kForms; }

}  // namespace jird
