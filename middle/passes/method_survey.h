// Finds where a program binds methods and looks them up, and how early each can happen.
#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "middle/ir.h"

namespace jird::ir {

// Counts the steps of the top level.
using Moment = uint32_t;

// All that concerns the methods of one name.
struct Selector {
  // At the top level, unconditionally, and of a constant procedure to a constant type.
  struct Definition {
    ValueId inst;
    Value type;
    ValueId procedure;
    Moment moment;
  };
  struct Lookup {
    ValueId inst;
    BlockId block;
    Moment earliest;
  };

  // The definition that an instance of `type` gets: the first in its line after the type `after`.
  [[nodiscard]] const Definition* find(Value type, Value after = JIRD_FALSE) const;

  std::vector<Definition> definitions;       // in order
  std::unordered_map<Value, size_t> latest;  // the position of each type's last one
  std::vector<Lookup> lookups;
  bool is_sought = false;           // by a lookup or a cast
  bool is_bound_otherwise = false;  // to a constant type
  bool is_bound_to_others = false;  // to a system class or a local one
};

struct Interface {
  std::vector<std::vector<ValueId>> methods;  // the names of each, the best first
  Moment first_cast;
};

struct MethodSurvey {
  std::map<ValueId, Interface> interfaces;  // by the type of their views
  std::map<ValueId, Selector> selectors;    // by the constant for the name
  // These are for names that are known only at run time.
  bool binds_any = false;
  bool looks_up_any = false;
};

// It leaves out the code that only methods reach which nothing looks up.
MethodSurvey survey_methods(Program& program);

}  // namespace jird::ir
