#pragma once

#include "frontend/expand/core_form.h"

namespace jird {

CoreForms testing_forms();

}  // namespace jird
