// The handle of a type. Its table is in type_table.h.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "runtime/prim_types.h"

namespace jird {

// A union of atoms is its own handle, and needs no table. Types with equal normal forms have equal
// handles. The default is `never`.
struct TypeId {
  static constexpr uint32_t kNodeBit = 1U << 31;

  uint32_t raw = 0;

  // Drops the modifiers.
  static constexpr TypeId of(TypeBits bits) { return {bits & types::Any}; }

  // If so, `raw` is its `TypeBits`.
  [[nodiscard]] constexpr bool is_atoms() const { return (raw & kNodeBit) == 0; }
  constexpr auto operator<=>(const TypeId&) const = default;
};

constexpr TypeId kNeverType = TypeId::of(types::Never);
constexpr TypeId kAnyType = TypeId::of(types::Any);

}  // namespace jird

template <>
struct std::hash<jird::TypeId> {
  size_t operator()(jird::TypeId type) const noexcept { return type.raw; }
};
