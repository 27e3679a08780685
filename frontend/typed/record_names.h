// The name of a `define-record-type` is a variable, which may also be written as a type.
#pragma once

#include <unordered_map>

#include "frontend/ast.h"

namespace jird {

struct RecordNames {
  // For each such name, the hidden variable that holds the record type.
  std::unordered_map<const ast::Variable*, ast::Variable*> types;
};

}  // namespace jird
