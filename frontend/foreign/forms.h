// The foreign interface. The body of `begin-foreign` is Gambit's Scheme: each of its names gets one
// mark, which makes it mean what it does in :std/foreign/gambit, and hides what it defines from the
// rest of the module. This folder has:
//
//   foreign_module  what a module's blocks share   gambit_forms  `begin-foreign`, `define`, ...
//   c_forms         `c-lambda`, `c-define`, ...    c_struct      `define-c-struct`
//   c_type          Gambit's notation for types    c_source      the C file, with c_values
#pragma once

#include <string>

#include "frontend/expand/core_form.h"

namespace jird {

CoreForms gambit_forms();
CoreForms c_forms();
void define_c_struct(Expander& x, const Form& form, Body& body);
// The names of the procedures that it makes, in the order in which it makes them.
std::vector<std::string> c_struct_procedures(Expander& x, Syntax* name, SyntaxList members);

// Binds `id` to what Gerbil's run time would call `global`, which a `begin-foreign` of this module
// may define earlier or later.
void define_extern(Expander& x, Body& body, Syntax* id, const std::string& global);

// What a `begin-foreign` of a loaded module has defined under this name, or null. To Gambit, such a
// definition is global.
ast::Variable* find_foreign_global(Expander& x, const Name* name);

}  // namespace jird
