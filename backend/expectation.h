#pragma once

#include <string>

#include "backend/vm_code.h"
#include "middle/argument_place.h"

namespace jird::vm {

// The `expected` of the site of a CheckType or a primitive. If it is known which argument of how
// many is at fault, that comes first, as in "2/3 a number".
inline std::string expectation_of(const ir::Inst& inst) {
  std::string text(inst.op == ir::Op::CheckType ? describe_type(inst.tested) : "");
  if (inst.index == 0) return text;
  const auto [position, count] = ir::ArgumentPlace::unpack(inst.index);
  return std::to_string(position) + '/' + std::to_string(count) + ' ' + text;
}

}  // namespace jird::vm
