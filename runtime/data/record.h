// What printing, comparing and hashing need of a record.
#pragma once

#include <span>

#include "runtime/runtime.h"

namespace jird {

inline Value type_of_record(Value record) { return JIRD_WORDS(record, JIRD_TAG_RECORD)[1]; }
inline std::span<Value> slots_of(Value record) {
  Value* words = JIRD_WORDS(record, JIRD_TAG_RECORD);
  return {words + 2, (words[0] >> 16) - 1};
}
inline Value type_name(Value type) { return jird_fields(type)[0]; }
inline int64_t type_hash(Value type) { return jird_fixnum_value(jird_fields(type_name(type))[1]); }
inline Value printed_slots(Value type) { return jird_fields(type)[1]; }
// Records are compared by identity.
inline Value compared_slots(Value type) { return JIRD_FALSE; }

}  // namespace jird
