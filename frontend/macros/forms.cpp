#include <array>

#include "frontend/expand/syntax_rules.h"
#include "frontend/macros/procedural.h"
#include "frontend/macros/syntax_case.h"
#include "frontend/macros/tables.h"
#include "frontend/macros/transformer.h"

namespace jird {

CoreFormList procedural_macro_forms() {
  CoreFormList all{&kGerbilSyntaxRules, &kIdentifierRules};
  for (const CoreForms table :
       {core_syntax_forms(), format_forms(), gerbil_macro_forms(), implicit_forms(),
        keyword_definition_forms(), phase_forms(), syntax_case_forms()}) {
    for (const CoreForm& form : table) all.push_back(&form);
  }
  return all;
}

MacroKinds transformer_kinds() {
  static constexpr std::array kKinds{&kR7rsRulesKind, &kGerbilRulesKind, &kAliasKind,
                                     &kProceduralKind, &kRoleKind};
  return kKinds;
}

}  // namespace jird
