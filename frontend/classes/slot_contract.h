// The contract of a slot, which is what all its declarations ask together.
#pragma once

#include <optional>

#include "frontend/classes/annotation.h"

namespace jird {

struct SlotContract {
  // The narrowest type, under the strictest marker.
  std::optional<Annotation> annotation;
  bool has_predicate = false;

  // As a parameter that receives a value for the slot.
  ast::Signature::Parameter parameter(Expander& x, const ast::Variable& variable) const;
};

SlotContract slot_contract(Expander& x, const ClassInfo::Slot& slot, Syntax* where);
// Adds the steps that hold a value to the contract, and blame `where`. Returns what to store.
ast::Variable* check_slot(Expander& x, const ClassInfo::Slot& slot, ast::Variable* value,
                          Syntax* where, Steps& checks);
// Reports the slots whose declarations cannot be combined.
void check_redeclared_slots(Expander& x, const ClassInfo& info);

}  // namespace jird
