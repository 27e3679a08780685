// The element types of numeric vectors. A bytevector is the one with `u8` elements.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "runtime/abi/objects.h"
#include "runtime/runtime.h"

namespace jird {

struct ElementType {
  std::string_view name;
  jird_kind kind;
  std::string_view range;

  [[nodiscard]] size_t size() const { return size_t{1} << jird_element_shift(kind); }
  [[nodiscard]] bool is_float() const { return kind >= JIRD_F32VECTOR; }
  [[nodiscard]] size_t count(Value vector) const {
    return jird_length_of(vector) >> jird_element_shift(kind);
  }
  // "an f64vector"
  [[nodiscard]] std::string vector_description() const;
  // "a bytevector holds exact integers from 0 to 255"
  [[nodiscard]] std::string requirement() const;

  [[nodiscard]] bool admits(Value element) const;
  // The element is one that it `admits`.
  void store(Value vector, size_t index, Value element) const;
  Value load(Vm* vm, Value vector, size_t index) const;
  // Prints an element.
  void append(std::string& text, Value vector, size_t index) const;
};

// Scheme and the lexer name a type by its index here.
inline constexpr std::array<ElementType, 10> kElementTypes{{
    {"u8", JIRD_BYTEVECTOR, "from 0 to 255"},
    {"s8", JIRD_S8VECTOR, "from -128 to 127"},
    {"u16", JIRD_U16VECTOR, "from 0 to 65535"},
    {"s16", JIRD_S16VECTOR, "from -32768 to 32767"},
    {"u32", JIRD_U32VECTOR, "from 0 to 2^32-1"},
    {"s32", JIRD_S32VECTOR, "from -2^31 to 2^31-1"},
    {"u64", JIRD_U64VECTOR, "from 0 to 2^64-1"},
    {"s64", JIRD_S64VECTOR, "from -2^63 to 2^63-1"},
    {"f32", JIRD_F32VECTOR, ""},
    {"f64", JIRD_F64VECTOR, ""},
}};

inline const ElementType& element_type(Value index) {
  return kElementTypes[jird_fixnum_value(index)];
}

// Null if the value is no numeric vector.
inline const ElementType* element_type_of(Value v) {
  if (!jird_is_object(v)) return nullptr;
  const jird_kind kind = jird_kind_of(v);
  if (kind == JIRD_BYTEVECTOR) return kElementTypes.data();
  return kind >= JIRD_S8VECTOR ? &kElementTypes[1 + kind - JIRD_S8VECTOR] : nullptr;
}

}  // namespace jird
