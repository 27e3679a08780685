// Quotation, assignment and sequences.
#include "frontend/expand/forms/basic.h"

#include <array>

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kAssignedImport{"assigned-import",
                                                   "cannot assign `{}`, because it is imported"};
constexpr SourceError<std::string> kAssignedKeyword{"assigned-keyword",
                                                    "cannot assign `{}`, because it is syntax"};

Node* expand_quote(Expander& x, const Form& form) { return x.quote(form[0]); }

std::vector<Syntax*> splice_begin(Expander& x, const Form& form) { return form.operands; }

constexpr std::array kForms{
    CoreForm{"quote", expand_quote, 1, 1, "(quote datum)"},
    CoreForm{"set!", expand_set, 2, 2, "(set! name value)"},
    CoreForm{"begin", splice_begin, 0, CoreForm::kMany, "(begin form ...)"},
};

}  // namespace

Node* expand_set(Expander& x, const Form& form) {
  Node* value = x.expand(form[1]);
  Syntax* id = x.parse_identifier(form[0]);
  const Binding& binding = x.resolve(id);
  if (binding.is_imported) x.reject(kAssignedImport, id, x.spelling(id));
  const auto* variable = std::get_if<ast::Variable*>(&binding.meaning);
  if (variable == nullptr) x.reject(kAssignedKeyword, id, x.spelling(id));
  return x.at(form.syntax).assign(*variable, named_after(*variable, value));
}

CoreForms basic_forms() { return kForms; }

}  // namespace jird
