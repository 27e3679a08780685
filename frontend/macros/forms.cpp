#include <array>

#include "frontend/expand/syntax_rules.h"
#include "frontend/macros/tables.h"
#include "frontend/macros/transformer.h"

namespace jird {

CoreFormList procedural_macro_forms() {
  CoreFormList all{&kGerbilSyntaxRules};
  for (const CoreForms table : {implicit_forms(), keyword_definition_forms()}) {
    for (const CoreForm& form : table) all.push_back(&form);
  }
  return all;
}

MacroKinds transformer_kinds() {
  static constexpr std::array kKinds{&kR7rsRulesKind, &kGerbilRulesKind, &kAliasKind};
  return kKinds;
}

}  // namespace jird
