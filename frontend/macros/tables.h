// Gerbil's forms for macros, by file.
#pragma once

#include "frontend/expand/core_form.h"

namespace jird {

CoreForms core_syntax_forms();
CoreForms format_forms();
CoreForms gerbil_macro_forms();
CoreForms implicit_forms();
CoreForms keyword_definition_forms();
CoreForms phase_forms();
CoreForms syntax_case_forms();

}  // namespace jird
