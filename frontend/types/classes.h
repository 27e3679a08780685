// Nominal types. The hierarchy is open: another module may extend any class that is not final.
#pragma once

#include "frontend/types/type_store.h"

namespace jird {

inline bool is_class(TypeKind kind) { return kind == TypeKind::Class || kind == TypeKind::Exact; }

// With the class itself.
const std::unordered_set<TypeId>& ancestors_of(TypeTable& table, TypeId class_type);
// In these two, each type is a `Class` or an `Exact`.
bool is_subclass(TypeTable& table, TypeId type, TypeId other);
bool has_no_instance(TypeTable& table, const TypeGoal& goal);

}  // namespace jird
