#include "runtime/data/serial_numbers.h"

#include <cstdint>

#include "runtime/data/range.h"

#define JIRD_ROWS "runtime/prims/tables.def"
#include "runtime/prim_bodies.h"
#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

enum NumberingPart : uint8_t { kNumbers, kObjects, kLatest };

}  // namespace

Value serial_number(Vm* vm, Value numbering, Value object) {
  Value* parts = jird_vector_items(numbering);
  const Value no_hash = from_size(0);
  const Value known = jird_table_ref(vm, parts[kNumbers], object, no_hash, JIRD_FALSE);
  if (known != JIRD_FALSE) return known;
  const Value number = parts[kLatest] += from_size(1);
  const bool is_kept =
      jird_table_put(vm, parts[kObjects], number, no_hash, object) != JIRD_FAILED &&
      jird_table_put(vm, parts[kNumbers], object, no_hash, number) != JIRD_FAILED;
  return is_kept ? number : JIRD_FAILED;
}

}  // namespace jird

jird_value jird_serial_number(jird_vm* vm, jird_value object, jird_value numbering) {
  return jird::serial_number(vm, numbering, object);
}
