// How the expander gets code checked, before that can run or be saved.
#pragma once

#include "frontend/module.h"

namespace jird {

class Expander;

class Checker {
 public:
  virtual ~Checker() = default;

  // Checks one form of an open module, or if that is null, all the steps of a module. They expanded
  // without an error. It reports diagnostics, records facts, and may change nodes in place.
  virtual void check(Expander& x, Module& module, ast::Node* open_form) = 0;
};

void set_checker(Expander& x, Checker& checker);
// Calls `check`, unless there have been more errors than `errors_before`.
void run_checker(Expander& x, Module& module, ast::Node* open_form, size_t errors_before);

}  // namespace jird
