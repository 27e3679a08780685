#include "runtime/classes/lookup_table.h"

#include <algorithm>

#include "runtime/abi/records.h"

namespace jird {
namespace {

enum : uint8_t { kMask, kCount, kEntries };

// Sparse, so that a hit seldom needs a second probe.
constexpr size_t kPlacesPerKey = 4;

Value make_table(Vm* vm, size_t places) {
  const Value table = allocate_vector(vm, kEntries + 2 * places);
  jird_vector_items(table)[kMask] = jird_fixnum(static_cast<int64_t>(2 * (places - 1)));
  jird_vector_items(table)[kCount] = jird_fixnum(0);
  std::ranges::fill(lookup_entries(table), JIRD_FALSE);
  return table;
}

void put(Vm* vm, Value table, Value key, Value value) {
  const Value hash = jird_fields(key)[jird_is_symbolic(key) ? 1 : JIRD_TYPE_HASH];
  Value* entry = jird_lookup_entry(table, key, hash);
  if (entry[0] == JIRD_FALSE) jird_vector_items(table)[kCount] += jird_fixnum(1);
  jird_store(vm, &entry[0], key);
  jird_store(vm, &entry[1], value);
}

}  // namespace

Value make_empty_lookup_table(Vm* vm) { return make_table(vm, 1); }

void put_in_lookup_table(Vm* vm, Value* home, Value key, Value value) {
  const std::span<Value> entries = lookup_entries(*home);
  const size_t places = entries.size() / 2;
  const auto count = static_cast<size_t>(jird_fixnum_value(jird_vector_items(*home)[kCount]));
  if ((count + 1) * kPlacesPerKey > places) {
    const Value larger = make_table(vm, std::max(2 * places, 2 * kPlacesPerKey));
    for (size_t i = 0; i < entries.size(); i += 2) {
      if (entries[i] != JIRD_FALSE) put(vm, larger, entries[i], entries[i + 1]);
    }
    jird_store(vm, home, larger);
  }
  put(vm, *home, key, value);
}

std::span<Value> lookup_entries(Value table) {
  return {jird_vector_items(table) + kEntries, jird_vector_size(table) - kEntries};
}

}  // namespace jird
