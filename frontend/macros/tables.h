// The forms that the files of this folder define.
#pragma once

#include "frontend/expand/core_form.h"

namespace jird {

CoreForms implicit_forms();
CoreForms keyword_definition_forms();

}  // namespace jird
