#include "frontend/expand/core_form.h"
#include "frontend/expand/macro.h"

namespace jird {

CoreFormList procedural_macro_forms() { return {}; }

}  // namespace jird
