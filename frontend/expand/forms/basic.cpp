// Quotation, assignment and sequences.
#include "frontend/expand/forms/basic.h"

#include <array>

#include "frontend/definition.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kAssignedImport{"assigned-import",
                                                   "cannot assign `{}`, because it is imported"};
constexpr SourceError<std::string> kAssignedProcedure{
    "assigned-import", "cannot assign `{}`, because it is a procedure of another module"};
constexpr SourceError<std::string> kAssignedKeyword{"assigned-keyword",
                                                    "cannot assign `{}`, because it is syntax"};

Node* expand_quote(Expander& x, const Form& form) { return x.quote(form[0]); }

std::vector<Syntax*> splice_begin(Expander& x, const Form& form) { return form.operands; }

bool is_constant_procedure(const ast::Variable& variable) {
  const Node* value = definition_of(variable);
  return value != nullptr && (std::holds_alternative<ast::Lambda>(value->form) ||
                              std::holds_alternative<ast::CaseLambda>(value->form));
}

// Gerbil lets a module assign what it imports. The home of a procedure may be running already, with
// direct calls to it.
void check_assigned_import(Expander& x, Syntax* id, const Binding& binding) {
  const auto* variable = std::get_if<ast::Variable*>(&binding.meaning);
  if (!x.environment.module().is_gerbil || variable == nullptr || (*variable)->module == nullptr ||
      (*variable)->module->is_stdlib) {
    x.reject(kAssignedImport, id, x.spelling(id));
  }
  if (is_constant_procedure(**variable)) {
    x.report(kAssignedProcedure, id, x.spelling(id))
        .note(fmt::format("to allow that, define it as (def {} (values (lambda ...)))",
                          x.spelling(id)));
    throw FormRejected{};
  }
}

constexpr std::array kBasicForms{
    CoreForm{"quote", expand_quote, 1, 1, "(quote datum)",
             "The datum itself, unevaluated. Also written 'datum."},
    CoreForm{"set!", expand_set, 2, 2, "(set! name value)", "Gives a variable a new value."},
    CoreForm{"begin", splice_begin, 0, kMany, "(begin form ...)",
             "Evaluates the forms in order, and gives the last value. It opens no scope."},
};

}  // namespace

Node* expand_set(Expander& x, const Form& form) {
  Node* value = x.expand(form[1]);
  Syntax* id = x.parse_identifier(form[0]);
  const Binding& binding = x.resolve(id);
  if (binding.is_imported) check_assigned_import(x, id, binding);
  const auto* variable = std::get_if<ast::Variable*>(&binding.meaning);
  if (variable == nullptr) x.reject(kAssignedKeyword, id, x.spelling(id));
  return x.at(form.syntax).assign(*variable, named_after(*variable, value));
}

CoreForms basic_forms() { return kBasicForms; }

}  // namespace jird
