// An object that stands for a C pointer. Plain C, because the C of a user's module includes it.
#pragma once

#include "runtime/abi/vm.h"

typedef struct {
  const char* tag;               // null for a pointer that any type accepts
  void (*release)(void*);        // null if the object does not own what it points to
  const char* const* more_tags;  // null, or a list that ends in null
} jird_foreign_type;

// The address is cut in two, so that each part passes for a fixnum. Releasing makes it null.
enum {
  JIRD_FOREIGN_HIGH_BITS,
  JIRD_FOREIGN_LOW_BITS,
  JIRD_FOREIGN_TYPE,
  JIRD_FOREIGN_DEPENDENCIES,  // a list of objects that live as long as this one
};

JIRD_INLINE void* jird_pointer_of(jird_value foreign) {
  const jird_value* fields = jird_fields(foreign);
  return (void*)(fields[JIRD_FOREIGN_HIGH_BITS] | fields[JIRD_FOREIGN_LOW_BITS] >> 3);
}

JIRD_INLINE const jird_foreign_type* jird_foreign_type_of(jird_value foreign) {
  return (const jird_foreign_type*)jird_fields(foreign)[JIRD_FOREIGN_TYPE];
}
