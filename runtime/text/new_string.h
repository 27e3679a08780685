// `allocate_string`, for the runtime's hottest callers.
#pragma once

#include "runtime/heap/objects.h"
#include "runtime/text/string.h"

namespace jird {

[[gnu::always_inline]] inline Value allocate_narrow_string(Vm* vm, size_t length) {
  // A large allocation must be one object.
  constexpr size_t kShort = 256;
  if (length > kShort) [[unlikely]]
    return allocate_string(vm, length, false);
  Value* words = allocate_inline(vm, 3 + (length + sizeof(Value) - 1) / sizeof(Value));
  words[0] = JIRD_HEADER(JIRD_STRING, length);
  words[1] = tagged(words + 2, JIRD_TAG_OBJECT);
  words[2] = JIRD_HEADER(JIRD_NARROW_CHARS, length);
  return tagged(words, JIRD_TAG_OBJECT);
}

}  // namespace jird
