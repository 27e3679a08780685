#include "frontend/gerbil/forms.h"

namespace jird {

CoreFormList gerbil_forms() {
  CoreFormList all{&kBrackets};
  for (const CoreForms table : {gerbil_let_forms(), procedure_forms()}) {
    for (const CoreForm& form : table) all.push_back(&form);
  }
  return all;
}

MacroKinds gerbil_macro_kinds() { return {}; }

}  // namespace jird
