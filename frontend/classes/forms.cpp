#include "frontend/expand/core_form.h"
#include "frontend/expand/macro.h"

namespace jird {

CoreFormList class_forms() { return {}; }
MacroKinds class_macro_kinds() { return {}; }

}  // namespace jird
