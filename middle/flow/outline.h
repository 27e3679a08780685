// Where the parts of a module's SSA came from, which diagnosis needs and the IR does not say.
#pragma once

#include <unordered_map>

#include "frontend/typed/questions.h"
#include "middle/ir.h"

namespace jird::ir {

struct Outline {
  struct Assignment {
    const ast::Variable* variable;
    Span span;
  };
  // A top-level variable is a procedure that floats, or else has a global.
  struct Definition {
    const ast::Variable* variable;
    ValueId fixed;
    GlobalId global;
    FunctionId step;  // which computes it
  };

  const Questions& questions;

  std::vector<Definition> definitions = {};
  std::unordered_map<ValueId, const ast::Node*> asked = {};
  std::unordered_map<ValueId, Assignment> assignments = {};
  std::unordered_map<ValueId, const ast::Variable*> variables = {};  // the first that gave a value
  std::unordered_map<FunctionId, const ast::Node*> lambdas = {};
  std::unordered_map<FunctionId, PrimId> primitives = {};
};

}  // namespace jird::ir
