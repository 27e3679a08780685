// C objects in the Scheme heap.
#pragma once

#include <vector>

#include "runtime/abi/foreign.h"
#include "runtime/runtime.h"

namespace jird {

// It must outlive the machine. `release` may run during a collection, so it touches no value.
struct ForeignType : jird_foreign_type {
  constexpr ForeignType(const char* tag, void (*release)(void*))
      : jird_foreign_type{tag, release, nullptr} {}
};

// `pointer` is not null. The collector releases the objects that it finds dead, in no fixed order,
// and runs the sooner for the `held_bytes` that releasing frees.
Value make_foreign(Vm* vm, void* pointer, const jird_foreign_type& type, size_t held_bytes = 0);

// Null, and a failure, unless `object` is of this very type and has not been released.
void* foreign_pointer(Vm* vm, Value object, const jird_foreign_type& type);

template <typename T>
T* foreign_as(Vm* vm, Value object, const jird_foreign_type& type) {
  return static_cast<T*>(foreign_pointer(vm, object, type));
}

// Does nothing the second time.
void release_foreign(Value object);

std::vector<std::string_view> tags_of(const jird_foreign_type& type);

// Fails because `got` is no live object of `type`.
Value fail_foreign(Vm* vm, Value got, const jird_foreign_type& type);

}  // namespace jird
