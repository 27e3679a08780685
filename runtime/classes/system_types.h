// The classes of the built-in values.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/prim_types.h"
#include "runtime/runtime.h"

namespace jird {

struct SystemClass {
  std::string_view name;
  std::array<std::string_view, 2> supers = {};
  TypeBits members = types::Never;  // if some set of atoms is exactly its instances
  // If its instances are records: the module of the library that defines their type, and its name.
  std::string_view module = {};
  std::string_view record_type = {};
};

// Each comes after its superclasses.
std::span<const SystemClass> system_classes();

// A system class gets its type when that is first asked for.
Value type_of(Vm* vm, Value value);
Value class_type(Vm* vm);
bool is_subclass(Vm* vm, Value type, Value other);

// With `object` and `t`, and the nearest first.
std::vector<Value> precedence_list(Vm* vm, Value type);

// The slots of the class `class`.
enum ClassSlot : uint8_t { kClassName, kClassType };
Value class_object(Vm* vm, Value type);

}  // namespace jird
