// Takes back the syntax, nodes and datums of a form once it is compiled, so that a program can
// evaluate for ever.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// It takes back nothing if something that lasts may have come to refer to them: a new top-level
// name, a side table, a handle, or whatever is made on first use. Such code calls
// `SyntaxStore::keep_scratch`. Use it while nothing else is being expanded.
class Scratch {
 public:
  Scratch(Expander& x, Module& module);
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

 private:
  Expander& x_;
  Module& module_;
  size_t module_size_;
  size_t datums_;
  size_t variables_;
  size_t nodes_;
  size_t claims_;
  size_t signatures_;
};

}  // namespace jird
