#include "frontend/expand/core_form.h"
#include "frontend/expand/macro.h"

namespace jird {

CoreFormList gerbil_forms() { return {}; }
MacroKinds gerbil_macro_kinds() { return {}; }

}  // namespace jird
