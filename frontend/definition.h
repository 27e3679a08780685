#pragma once

#include "frontend/module.h"

namespace jird {

// The expression that gives a top-level variable its value. Null if the variable is ever assigned.
inline const ast::Node* definition_of(const ast::Variable& variable) {
  if (variable.module == nullptr || variable.assigned) return nullptr;
  Module& module = *variable.module;
  for (size_t i = 0; i < module.step_count(); ++i) {
    if (module.step_head(i).variable == &variable) return module.step(i).value;
  }
  return nullptr;
}

}  // namespace jird
