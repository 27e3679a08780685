// The objects that generated code makes by itself, at the heap pointer.
#pragma once

#include <optional>
#include <vector>

#include "middle/ir.h"

namespace jird::vm {

// The words that an instruction takes from the heap pointer; 0 if it makes no object that way.
size_t inline_words(const ir::Program& program, const ir::Inst& inst);
// The tag and the header of such an object.
struct Shape {
  int tag;
  std::optional<jird_kind> kind;  // none for a pair, which has no header
};
Shape shape_of_object(const ir::Inst& inst);
// What a procedure's closure holds after its code. None stands for #f.
std::vector<ir::ValueId> closure_contents(const ir::Program& program, const ir::Inst& inst);

}  // namespace jird::vm
