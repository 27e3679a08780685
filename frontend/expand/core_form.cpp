#include "frontend/expand/core_form.h"

namespace jird {

std::vector<const CoreForm*> all_core_forms() {
  std::vector<const CoreForm*> all{&kElse,       &kArrow,       &kEllipsis,
                                   &kUnderscore, &kUnquote,     &kUnquoteSplicing,
                                   &kQuasiquote, &kSyntaxRules, &kCondExpand};
  for (const CoreForms table :
       {basic_forms(), conditional_forms(), definition_forms(), inclusion_forms(), lambda_forms(),
        let_forms(), macro_forms(), record_forms()}) {
    for (const CoreForm& form : table) all.push_back(&form);
  }
  return all;
}

}  // namespace jird
