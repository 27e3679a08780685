// Making and filling the tables of record types. abi/records.h has their layout, and reads them.
#pragma once

#include <span>

#include "runtime/runtime.h"

namespace jird {

// It has no room, so it may be shared: the first entry replaces it.
Value make_empty_lookup_table(Vm* vm);
// `home` is the field of a heap object that holds the table, and may get a larger one.
void put_in_lookup_table(Vm* vm, Value* home, Value key, Value value);
// Keys and values by turns, with #f for none.
std::span<Value> lookup_entries(Value table);

}  // namespace jird
