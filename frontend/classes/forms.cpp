#include <array>

#include "frontend/classes/constructor.h"
#include "frontend/classes/interface_info.h"
#include "frontend/classes/support.h"
#include "frontend/classes/type_name.h"

namespace jird {

CoreFormList class_forms() {
  CoreFormList all{&kInstanceForm};
  for (const CoreForms table :
       {annotation_forms(), class_definition_forms(), dispatcher_forms(), interface_forms(),
        method_definition_forms(), method_forms(), system_class_forms()}) {
    for (const CoreForm& form : table) all.push_back(&form);
  }
  return all;
}

MacroKinds class_macro_kinds() {
  static constexpr std::array kKinds{&kStructKind, &kClassKind, &kInterfaceKind, &kTypeAliasKind};
  return kKinds;
}

}  // namespace jird
