// The name of a `define-record-type` is a variable, which may also be written as a type.
#pragma once

#include <unordered_map>

#include "frontend/expand/expander.h"

namespace jird {

struct RecordNames {
  // For each such name, the hidden variable that holds the record type.
  std::unordered_map<const ast::Variable*, ast::Variable*> types;
};

// That hidden variable, or null if the meaning is no such name.
ast::Variable* record_type_named(Expander& x, const Meaning& meaning);

}  // namespace jird
