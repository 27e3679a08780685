// `make_object`, for the runtime's hottest callers.
#pragma once

#include <initializer_list>

#include "runtime/state.h"

namespace jird {

[[gnu::always_inline]] inline Value make_object_inline(Vm* vm, jird_kind kind,
                                                       std::initializer_list<Value> fields) {
  Value* words = allocate_inline(vm, 1 + fields.size());
  words[0] = JIRD_HEADER(kind, fields.size());
  for (Value* next = words; const Value field : fields) *++next = field;
  return tagged(words, JIRD_TAG_OBJECT);
}

}  // namespace jird
