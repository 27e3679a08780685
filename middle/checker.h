// The checks of one module, which are the same in every mode and at every level.
#pragma once

#include "frontend/checker.h"

namespace jird {

class ModuleChecker final : public Checker {
 public:
  void check(Expander& x, Module& module, ast::Node* open_form) override;
};

}  // namespace jird
