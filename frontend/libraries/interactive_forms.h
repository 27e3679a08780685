// The forms for working at the prompt: `reload` and `enter!`.
#pragma once

#include "frontend/expand/core_form.h"

namespace jird {

CoreForms interactive_forms();

}  // namespace jird
