// The primitives of hash tables. A fixnum or a symbol takes a path that makes no call.
#include <optional>

#include "runtime/data/table.h"

#define JIRD_ROWS "runtime/prims/tables.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

Value value_at(const Table::Place& place, Value fallback) {
  return place.entry != nullptr ? place.entry[1] : fallback;
}

[[gnu::noinline]] Table::Place find_complex(Vm* vm, Value object, Value key, Value hash) {
  Table table(vm, object);
  return table.find(table.complex_key(key, hash));
}

[[gnu::noinline]] Value ref_complex(Vm* vm, Value table, Value key, Value hash, Value fallback) {
  return value_at(find_complex(vm, table, key, hash), fallback);
}

[[gnu::noinline]] Value put_complex(Vm* vm, Value object, Value key, Value hash, Value value) {
  Table table(vm, object);
  return table.put(table.complex_key(key, hash), value);
}

}  // namespace

Value jird_make_table(Vm* vm, Value equivalence, Value weakness, Value size) {
  const auto known = equivalence == JIRD_FALSE
                         ? std::nullopt
                         : std::optional(static_cast<Equivalence>(to_size(equivalence)));
  return Table::make(vm, known, jird_fixnum_value(weakness), to_size(size));
}

Value jird_table_ref(Vm* vm, Value object, Value key, Value hash, Value fallback) {
  const Table table(vm, object);
  if (!table.is_simple(key)) return ref_complex(vm, object, key, hash, fallback);
  return value_at(table.find(Table::simple_key(key)), fallback);
}

Value jird_table_find(Vm* vm, Value object, Value key, Value hash) {
  const Table table(vm, object);
  const Table::Place place = table.is_simple(key) ? table.find(Table::simple_key(key))
                                                  : find_complex(vm, object, key, hash);
  if (place.entry == nullptr) return from_size(0);
  return from_size(place.entry - jird_fields(jird_fields(object)[kTableEntries]));
}

Value jird_table_put(Vm* vm, Value object, Value key, Value hash, Value value) {
  Table table(vm, object);
  if (!table.is_simple(key)) return put_complex(vm, object, key, hash, value);
  return table.put(Table::simple_key(key), value);
}

Value jird_table_remove(Vm* vm, Value object, Value key, Value hash) {
  Table table(vm, object);
  table.remove(table.is_simple(key) ? table.find(Table::simple_key(key))
                                    : find_complex(vm, object, key, hash));
  return JIRD_VOID;
}

Value jird_fail_unbound_key(Vm* vm, Value key) {
  return fail(vm, "unknown hash key", {key}, ErrorKind::UnboundKey);
}

Value jird_fail_invalid_key(Vm* vm, Value key) {
  return fail(vm, "invalid key", {key}, ErrorKind::Contract);
}

Value jird_table_keys_with(Vm* vm, Value table, Value hash) {
  return Table(vm, table).keys_with(Hash::stable(hash_word(hash)));
}

Value jird_table_count(Vm* vm, Value table) { return from_size(Table(vm, table).count()); }

Value jird_table_copy(Vm* vm, Value table) { return Table(vm, table).copy(); }

Value jird_table_clear(Vm* vm, Value table) {
  Table(vm, table).clear();
  return JIRD_VOID;
}

Value jird_stable_hash(Vm* vm, Value v, Value equivalence) {
  return from_size(stable_hash(v, static_cast<Equivalence>(to_size(equivalence))).number());
}

Value jird_goes_by_identity(Vm* vm, Value v, Value equivalence) {
  return jird_boolean(goes_by_identity(v, static_cast<Equivalence>(to_size(equivalence))));
}
