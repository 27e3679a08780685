// How the expander gets code run: for macros, `eval` and the REPL.
#pragma once

#include "frontend/module.h"

namespace jird {

class Runner {
 public:
  virtual ~Runner() = default;

  // Returns a procedure of no arguments, to be called once, and before the next of these. It runs
  // the steps of `module` and of its imports that have not run yet, and then gives the value of
  // `result`, if that is not null. Scheme may run in the meantime.
  virtual Value compile(Module& module, ast::Node* result) = 0;
};

}  // namespace jird
