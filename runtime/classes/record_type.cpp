#include "runtime/classes/record_type.h"

#include <algorithm>
#include <vector>

#include "runtime/classes/lookup_table.h"
#include "runtime/classes/type_parts.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {

std::vector<Value> items_of(Value list) {
  std::vector<Value> items;
  for (; jird_is_pair(list); list = JIRD_CDR(list)) items.push_back(JIRD_CAR(list));
  return items;
}

Value allocate_type(Vm* vm, Value name, std::span<const Value> ancestors) {
  const size_t size = JIRD_TYPE_LINE + std::max<size_t>(ancestors.size() + 1, JIRD_SHORT_LINE);
  Value* words = allocate(vm, 1 + size);
  words[0] = JIRD_HEADER(JIRD_RECORD_TYPE, size);
  const Value type = reinterpret_cast<Value>(words) + JIRD_TAG_OBJECT;
  Value* fields = jird_fields(type);
  std::fill_n(fields, size, JIRD_FALSE);
  fields[JIRD_TYPE_NAME] = name;
  fields[JIRD_TYPE_HASH] = jird_fields(name)[1];
  fields[JIRD_TYPE_FLAGS] = jird_fixnum(0);
  fields[JIRD_TYPE_DEPTH] = jird_fixnum(static_cast<int64_t>(ancestors.size()));
  fields[JIRD_TYPE_SUPERS] = JIRD_NULL;
  fields[JIRD_TYPE_METHODS] = fields[JIRD_TYPE_METHOD_CACHE] = fields[JIRD_TYPE_VIEW_CACHE] =
      fields[JIRD_TYPE_SLOT_CACHE] = make_empty_lookup_table(vm);
  *std::ranges::reverse_copy(ancestors, fields + JIRD_TYPE_LINE).out = type;
  return type;
}

Value make_record_type(Vm* vm, Value name, Value field_names) {
  const Value type = allocate_type(vm, name, {});
  set_flag(type, TypeFlag::Struct);
  set_flag(type, TypeFlag::Final);
  std::vector<Value> printed = items_of(field_names);
  for (int64_t i = 0; Value & field : printed) field = make_pair(vm, field, jird_fixnum(i++));
  jird_fields(type)[JIRD_TYPE_SLOT_NAMES] = field_names;
  jird_fields(type)[JIRD_TYPE_PRINTED] = make_list(vm, printed);
  return type;
}

size_t slot_count(Value type) {
  size_t count = 0;
  Value rest = jird_fields(type)[JIRD_TYPE_SLOT_NAMES];
  for (; jird_is_pair(rest); rest = JIRD_CDR(rest)) ++count;
  return count;
}

std::optional<size_t> slot_position(Value type, Value name) {
  const auto is_named = [&](Value slot) {
    if (jird_kind_of(name) == JIRD_SYMBOL) return slot == name;
    return string_to_utf8(symbol_name(slot)) == string_to_utf8(symbol_name(name));
  };
  Value rest = jird_fields(type)[JIRD_TYPE_SLOT_NAMES];
  for (size_t i = 0; jird_is_pair(rest); ++i, rest = JIRD_CDR(rest)) {
    if (is_named(JIRD_CAR(rest))) return i;
  }
  return std::nullopt;
}

Value make_instance(Vm* vm, Value type) {
  const size_t count = slot_count(type);
  Value* words = allocate(vm, 2 + count);
  words[0] = JIRD_HEADER(JIRD_RECORD, 1 + count);
  words[1] = type;
  std::fill_n(words + 2, count, JIRD_FALSE);
  return reinterpret_cast<Value>(words) + JIRD_TAG_RECORD;
}

}  // namespace jird

using namespace jird;

Value jird_record_type(Vm* vm, Value name, Value fields) {
  return make_record_type(vm, name, fields);
}
Value jird_new_instance(Vm* vm, Value type) { return make_instance(vm, type); }
