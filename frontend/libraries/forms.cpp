#include "frontend/expand/core_form.h"
#include "frontend/expand/macro.h"

namespace jird {

CoreFormList module_forms() { return {}; }

}  // namespace jird
