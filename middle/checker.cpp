#include "middle/checker.h"

#include "middle/flow/check.h"
#include "middle/static/check.h"
#include "middle/typing/check.h"

namespace jird {

void ModuleChecker::check(Expander& x, Module& module, ast::Node* open_form) {
  check_signed_code(x, module, open_form);
  check_static_types(x, module, open_form);
  ir::check_flow(x, module, open_form);
}

}  // namespace jird
