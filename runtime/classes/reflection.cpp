// What programs can ask of types and instances.
#include <algorithm>
#include <unordered_set>

#include "runtime/classes/bodies.h"
#include "runtime/classes/linearize.h"
#include "runtime/classes/lookup_table.h"
#include "runtime/classes/system_types.h"
#include "runtime/classes/type_parts.h"
#include "runtime/text/string.h"

using namespace jird;

Value jird_type_of(Vm* vm, Value value) { return type_of(vm, value); }

Value jird_subtype_p(Vm* vm, Value type, Value other) {
  return jird_boolean(is_subclass(vm, type, other));
}

Value jird_has_type(Vm* vm, Value value, Value type) {
  return jird_subtype_p(vm, type_of(vm, value), type);
}

Value jird_class_object(Vm* vm, Value type) { return class_object(vm, type); }

Value jird_set_class_object(Vm* vm, Value type, Value object) {
  jird_store(vm, jird_fields(type) + JIRD_TYPE_CLASS, object);
  jird_store(vm, &slots_of(object)[kClassType], type);
  return object;
}

Value jird_class_object_type(Vm* vm, Value object) {
  if (jird_is_kind(object, JIRD_RECORD_TYPE)) return object;
  if (jird_is_instance(object, class_type(vm))) {
    const Value type = slots_of(object)[kClassType];
    if (jird_is_kind(type, JIRD_RECORD_TYPE)) return type;
  }
  return fail(vm, "expected a class, but got", {object}, ErrorKind::Contract);
}

Value jird_type_spec(Vm* vm, Value type) {
  if (is_class(type)) return jird_fields(type)[JIRD_TYPE_SPEC];
  const auto property = [&](std::string_view key) {
    return make_pair(vm, intern_keyword(vm, key), JIRD_TRUE);
  };
  const auto spec =
      std::to_array({type_name(type), type_name(type), jird_fields(type)[JIRD_TYPE_SLOT_NAMES],
                     JIRD_FALSE, property("struct"), property("final")});
  return make_list(vm, spec);
}

Value jird_type_ancestors(Vm* vm, Value type) {
  return JIRD_CDR(make_list(vm, precedence_list(vm, type)));
}

Value jird_type_supers(Vm* vm, Value type) { return jird_fields(type)[JIRD_TYPE_SUPERS]; }
Value jird_type_slots(Vm* vm, Value type) { return jird_fields(type)[JIRD_TYPE_SLOT_NAMES]; }
Value jird_type_printed(Vm* vm, Value type) { return printed_slots(type); }
Value jird_type_compared(Vm* vm, Value type) { return compared_slots(type); }
Value jird_type_constructor(Vm* vm, Value type) { return jird_fields(type)[JIRD_TYPE_CONSTRUCTOR]; }
Value jird_type_flags(Vm* vm, Value type) { return jird_fields(type)[JIRD_TYPE_FLAGS]; }

Value jird_linearize(Vm* vm, Value precedence_lists, Value structs) {
  std::vector<std::vector<Value>> lists;
  for (const Value list : items_of(precedence_lists)) lists.push_back(items_of(list));
  std::unordered_set<Value> is_struct;
  for (const Value item : items_of(structs)) is_struct.insert(item);
  const auto order =
      linearize(std::move(lists), [&](Value item) { return is_struct.contains(item); });
  return order ? make_list(vm, *order) : JIRD_FALSE;
}

Value jird_make_opaque(Vm* vm, Value type) {
  set_flag(type, TypeFlag::Opaque);
  return JIRD_VOID;
}

Value jird_find_slot(Vm* vm, Value type, Value name) {
  if (has_flag(type, TypeFlag::Opaque)) return JIRD_FALSE;
  Value* cache = jird_fields(type) + JIRD_TYPE_SLOT_CACHE;
  if (const Value cached = jird_find_by_name(*cache, name); cached != JIRD_FALSE) return cached;
  const auto position = slot_position(type, name);
  if (!position) return JIRD_FALSE;
  const Value index = jird_fixnum(static_cast<int64_t>(*position));
  put_in_lookup_table(vm, cache, name, index);
  return index;
}

Value jird_slot_keyword(Vm* vm, Value name) {
  return intern_keyword(vm, string_to_utf8(symbol_name(name)));
}

Value jird_copy_instance(Vm* vm, Value record) {
  const size_t size = 2 + slots_of(record).size();
  Value* words = allocate(vm, size);
  std::copy_n(JIRD_WORDS(record, JIRD_TAG_RECORD), size, words);
  return reinterpret_cast<Value>(words) + JIRD_TAG_RECORD;
}
