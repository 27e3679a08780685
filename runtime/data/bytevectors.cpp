// The primitives that build and copy bytevectors.
#include <algorithm>
#include <cstring>

#include "runtime/data/list.h"
#include "runtime/data/range.h"
#include "runtime/prims.h"

using namespace jird;

Value jird_filled_bytevector(Vm* vm, Value length, Value fill) {
  if (!check_room(vm, to_size(length), 1)) return JIRD_FAILED;
  const Value bytevector = allocate_bytes(vm, JIRD_BYTEVECTOR, to_size(length));
  std::memset(jird_bytes(bytevector), static_cast<int>(to_size(fill)), to_size(length));
  return bytevector;
}

Value jird_list_to_bytevector(Vm* vm, Value list) {
  ListWalk walk(list);
  for (; walk.has_item(); walk.advance()) {
    if (!jird_is_fixnum(walk.item()) || walk.item() > jird_fixnum(UINT8_MAX)) {
      return fail_expected(vm, "an exact integer from 0 to 255", walk.item());
    }
  }
  if (walk.rest() != JIRD_NULL) return fail_improper_list(vm, list);
  const Value bytevector = allocate_bytes(vm, JIRD_BYTEVECTOR, walk.count());
  uint8_t* next = jird_bytes(bytevector);
  for_each_item(list, [&](Value byte) { *next++ = to_size(byte); });
  return bytevector;
}

Value jird_bytevector_copy(Vm* vm, Value bytevector, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_length_of(bytevector));
  if (!range) return JIRD_FAILED;
  const Value copy = allocate_bytes(vm, JIRD_BYTEVECTOR, range->size());
  std::ranges::copy(range->of(bytevector_bytes(bytevector)), jird_bytes(copy));
  return copy;
}

Value jird_bytevector_copy_into(Vm* vm, Value to, Value at, Value from, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_length_of(from));
  if (!range || !check_target(vm, at, range->size(), jird_length_of(to))) return JIRD_FAILED;
  std::memmove(jird_bytes(to) + to_size(at), jird_bytes(from) + range->start, range->size());
  return JIRD_VOID;
}

Value jird_join_bytevectors(Vm* vm, Value bytevectors) {
  const auto total = check_total_length(vm, bytevectors, JIRD_BYTEVECTOR, "a bytevector");
  if (!total || !check_room(vm, *total, 1)) return JIRD_FAILED;
  const Value joined = allocate_bytes(vm, JIRD_BYTEVECTOR, *total);
  uint8_t* next = jird_bytes(joined);
  for_each_item(bytevectors,
                [&](Value part) { next = std::ranges::copy(bytevector_bytes(part), next).out; });
  return joined;
}
