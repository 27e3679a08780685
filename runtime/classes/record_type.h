// Record types, for R7RS records and for classes. abi/records.h has their layout.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "runtime/abi/records.h"
#include "runtime/runtime.h"

namespace jird {

// stdlib/gerbil/core/classes.ss has the same numbers.
enum class TypeFlag : uint16_t {
  Class = 1 << 0,  // not an R7RS record type
  Struct = 1 << 1,
  Final = 1 << 2,
  System = 1 << 3,
  Sealed = 1 << 4,
  HasMetaclass = 1 << 5,
  // These two are set when a subclass is made.
  HasSubclass = 1 << 6,
  IsMixin = 1 << 7,
  // These are inherited from the library's exception classes.
  StackTrace = 1 << 8,
  Error = 1 << 9,
  RuntimeException = 1 << 10,
  // Views and the library's own records, whose slots primitives trust. It is inherited too.
  Opaque = JIRD_OPAQUE_TYPE,
};

// The positions in a spec, which is the list (name id own-slots constructor property ...). A
// property is a pair of a keyword and a value.
enum class SpecPart : uint8_t { Name, Id, Slots, Constructor, Properties };

Value make_record_type(Vm* vm, Value name, Value field_names);
// Fails if the supertypes cannot be combined.
Value make_class_type(Vm* vm, Value spec, Value supers);
// The value of a property, or #f.
Value spec_property(Vm* vm, Value spec, std::string_view key);

inline bool has_flag(Value type, TypeFlag flag) {
  return (jird_fixnum_value(jird_fields(type)[JIRD_TYPE_FLAGS]) & static_cast<int>(flag)) != 0;
}
inline void set_flag(Value type, TypeFlag flag) {
  jird_fields(type)[JIRD_TYPE_FLAGS] |= jird_fixnum(static_cast<int>(flag));
}

inline bool is_class(Value type) { return has_flag(type, TypeFlag::Class); }
inline Value type_name(Value type) { return jird_fields(type)[JIRD_TYPE_NAME]; }
inline int64_t type_hash(Value type) {
  return jird_fixnum_value(jird_fields(type)[JIRD_TYPE_HASH]);
}
// The far end of the precedence list comes first, and the type itself last. It lacks the classes
// `object` and `t`.
inline std::span<const Value> line_of(Value type) {
  const Value* fields = jird_fields(type);
  return {fields + JIRD_TYPE_LINE,
          static_cast<size_t>(jird_fixnum_value(fields[JIRD_TYPE_DEPTH])) + 1};
}
// Lists of (name . position). Without compared slots, #f, `equal?` goes by identity.
inline Value printed_slots(Value type) { return jird_fields(type)[JIRD_TYPE_PRINTED]; }
inline Value compared_slots(Value type) { return jird_fields(type)[JIRD_TYPE_COMPARED]; }

size_t slot_count(Value type);
// `name` is a symbol or a keyword.
std::optional<size_t> slot_position(Value type, Value name);

inline Value type_of_record(Value record) { return JIRD_TYPE_OF(record); }
inline std::span<Value> slots_of(Value record) {
  Value* words = JIRD_WORDS(record, JIRD_TAG_RECORD);
  return {words + 2, (words[0] >> 16) - 1};
}
// Its slots hold #f.
Value make_instance(Vm* vm, Value type);

}  // namespace jird
