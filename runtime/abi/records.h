// Records, which are also the instances of classes, and their types.
//
// A type ends in its *line*: its precedence list, from the far end to the type itself. Slots are
// laid out in that order too. So an ancestor that stands at its own depth in the line is a *base*:
// one comparison finds it, and its slots are where they are in its own instances. Every struct is
// a base of its subclasses, and so is every ancestor under single inheritance. The other ancestors
// are *mixins*, which a hash table finds.
#pragma once

#include "runtime/abi/vm.h"

// A fixnum is its number times the size of a word, so it serves as a byte offset.
#define JIRD_AT(words, index) (*(jird_value*)((char*)(words) + (index)))

enum {
  JIRD_TYPE_NAME,
  JIRD_TYPE_SLOT_NAMES,  // a list, with the inherited ones
  JIRD_TYPE_HASH,
  JIRD_TYPE_FLAGS,
  JIRD_TYPE_DEPTH,   // its own position in the line
  JIRD_TYPE_MIXINS,  // #f, or a table: for each mixin, a vector of the positions of its slots
  JIRD_TYPE_METHOD_CACHE,
  JIRD_TYPE_VIEW_CACHE,  // by the type of a view: a vector of methods, or #t if one is missing
  JIRD_TYPE_SLOT_CACHE,
  JIRD_TYPE_METHODS,  // its own
  JIRD_TYPE_CLASS,    // the object that programs see, or #f until one asks
  JIRD_TYPE_SPEC,
  JIRD_TYPE_SUPERS,
  JIRD_TYPE_CONSTRUCTOR,
  JIRD_TYPE_PRINTED,
  JIRD_TYPE_COMPARED,
  JIRD_TYPE_LINE,
};

// A shorter line is padded with #f, so that a test for a shallow base needs no bound.
enum { JIRD_SHORT_LINE = 4 };

// Among the flags of a type: reflection sees no slots in its instances.
enum { JIRD_OPAQUE_TYPE = 1 << 11 };

#define JIRD_TYPE_OF(record) (JIRD_WORDS(record, JIRD_TAG_RECORD)[1])
#define JIRD_SLOT(record, index) JIRD_AT(JIRD_WORDS(record, JIRD_TAG_RECORD) + 2, index)

// A table is a vector: a mask, a count, and then keys and values by turns, with #f for none. Keys
// are symbols, keywords and types, and the table is never full.
JIRD_INLINE jird_value* jird_lookup_entry(jird_value table, jird_value key, jird_value hash) {
  jird_value* items = jird_vector_items(table);
  for (jird_value at = hash * 2;; at += jird_fixnum(2)) {
    jird_value* entry = &JIRD_AT(items + 2, at & items[0]);
    if (JIRD_LIKELY(entry[0] == key) || entry[0] == JIRD_FALSE) return entry;
  }
}
JIRD_INLINE jird_value jird_find_by_name(jird_value table, jird_value name) {
  return jird_lookup_entry(table, name, jird_fields(name)[1])[1];
}
JIRD_INLINE jird_value jird_find_by_type(jird_value table, jird_value type) {
  return jird_lookup_entry(table, type, jird_fields(type)[JIRD_TYPE_HASH])[1];
}

// `depth` is that of `base`.
JIRD_INLINE bool jird_has_base_at(jird_value type, jird_value base, jird_value depth) {
  return (depth < jird_fixnum(JIRD_SHORT_LINE) || depth <= jird_fields(type)[JIRD_TYPE_DEPTH]) &&
         JIRD_AT(jird_fields(type) + JIRD_TYPE_LINE, depth) == base;
}
JIRD_INLINE bool jird_has_base(jird_value type, jird_value base) {
  return JIRD_LIKELY(type == base) ||
         jird_has_base_at(type, base, jird_fields(base)[JIRD_TYPE_DEPTH]);
}
JIRD_INLINE bool jird_has_mixin(jird_value type, jird_value mixin) {
  const jird_value mixins = jird_fields(type)[JIRD_TYPE_MIXINS];
  return mixins != JIRD_FALSE && jird_find_by_type(mixins, mixin) != JIRD_FALSE;
}
JIRD_INLINE bool jird_is_subtype(jird_value type, jird_value other) {
  return jird_has_base(type, other) || jird_has_mixin(type, other);
}

JIRD_INLINE bool jird_is_instance(jird_value v, jird_value type) {
  return jird_is_record(v) && jird_is_subtype(JIRD_TYPE_OF(v), type);
}

// Where an instance of `type` has the slot that a direct one has at `index`.
JIRD_INLINE jird_value jird_slot_position(jird_value record, jird_value type, jird_value index) {
  const jird_value own = JIRD_TYPE_OF(record);
  if (JIRD_LIKELY(jird_has_base(own, type))) return index;
  return JIRD_AT(jird_vector_items(jird_find_by_type(jird_fields(own)[JIRD_TYPE_MIXINS], type)),
                 index);
}

JIRD_BODY(record_p, jird_value v, jird_value type) {
  return jird_boolean(jird_is_instance(v, type));
}
JIRD_BODY(record_ref, jird_value record, jird_value type, jird_value index) {
  return JIRD_SLOT(record, index);
}
JIRD_BODY(record_set, jird_value record, jird_value type, jird_value index, jird_value v) {
  jird_store(vm, &JIRD_SLOT(record, index), v);
  return JIRD_VOID;
}
JIRD_BODY(mixin_ref, jird_value record, jird_value type, jird_value index) {
  return JIRD_SLOT(record, jird_slot_position(record, type, index));
}
JIRD_BODY(mixin_set, jird_value record, jird_value type, jird_value index, jird_value v) {
  jird_store(vm, &JIRD_SLOT(record, jird_slot_position(record, type, index)), v);
  return JIRD_VOID;
}

JIRD_BODY(instance_size, jird_value record) {
  const jird_value flags = jird_fields(JIRD_TYPE_OF(record))[JIRD_TYPE_FLAGS];
  if ((flags & jird_fixnum(JIRD_OPAQUE_TYPE)) != 0) return jird_fixnum(0);
  return jird_fixnum((int64_t)(JIRD_WORDS(record, JIRD_TAG_RECORD)[0] >> 16) - 1);
}
JIRD_BODY(instance_ref, jird_value record, jird_value index) { return JIRD_SLOT(record, index); }
JIRD_BODY(instance_set, jird_value record, jird_value index, jird_value v) {
  jird_store(vm, &JIRD_SLOT(record, index), v);
  return JIRD_VOID;
}

JIRD_BODY(cached_slot, jird_value v, jird_value name) {
  if (!jird_is_record(v)) return JIRD_FALSE;
  return jird_find_by_name(jird_fields(JIRD_TYPE_OF(v))[JIRD_TYPE_SLOT_CACHE], name);
}
// The methods that come after a type have a table of their own, under that type.
JIRD_INLINE jird_value jird_method_in_cache(jird_value type, jird_value name, jird_value after) {
  jird_value cache = jird_fields(type)[JIRD_TYPE_METHOD_CACHE];
  if (after != JIRD_FALSE) cache = jird_find_by_type(cache, after);
  return after != JIRD_FALSE && cache == JIRD_FALSE ? JIRD_FALSE : jird_find_by_name(cache, name);
}
JIRD_BODY(cached_method, jird_value v, jird_value name, jird_value after) {
  return jird_is_record(v) ? jird_method_in_cache(JIRD_TYPE_OF(v), name, after) : JIRD_FALSE;
}
JIRD_BODY(cached_view_methods, jird_value v, jird_value view_type) {
  if (!jird_is_record(v)) return JIRD_FALSE;
  const jird_value methods =
      jird_find_by_type(jird_fields(JIRD_TYPE_OF(v))[JIRD_TYPE_VIEW_CACHE], view_type);
  return methods == JIRD_TRUE ? JIRD_FALSE : methods;
}
JIRD_INLINE jird_value jird_expose_methods(jird_vm* vm) { return JIRD_VOID; }
