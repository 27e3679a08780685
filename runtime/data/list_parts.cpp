// The primitives that take lists apart, turn them round, and count.
#include <string>
#include <utility>

#include "runtime/data/list.h"
#include "runtime/data/range.h"

#define JIRD_ROWS "runtime/prims/prelude/data.def"
#include "runtime/prim_bodies.h"

using namespace jird;

Value jird_last_pair(Vm* vm, Value list) {
  ListWalk walk(list);
  walk.find([&](Value) { return !jird_is_pair(JIRD_CDR(walk.rest())); });
  return jird_is_pair(JIRD_CDR(walk.rest())) ? fail_expected(vm, "a list that ends", list)
                                             : walk.rest();
}

Value jird_list_take(Vm* vm, Value list, Value count) {
  if (!check_room(vm, to_size(count), kPairBytes)) return JIRD_FAILED;
  ListBuilder builder(vm);
  size_t missing = to_size(count);
  for (Value rest = list; missing != 0 && jird_is_pair(rest); rest = JIRD_CDR(rest), --missing) {
    builder.add(JIRD_CAR(rest));
  }
  const Value taken = builder.finish();
  if (missing == 0) return taken;
  return fail_expected(vm, "a list of at least " + std::to_string(to_size(count)) + " elements",
                       list);
}

Value jird_list_pair_count(Vm* vm, Value v) {
  ListWalk walk(v);
  walk.finish();
  return jird_is_pair(walk.rest()) ? JIRD_FALSE : from_size(walk.count());
}

Value jird_append_reverse(Vm* vm, Value list, Value tail) {
  ListWalk walk(list);
  for (; walk.has_item(); walk.advance()) {
    const Value pair = start_pair(vm, walk.item());
    JIRD_CDR(pair) = std::exchange(tail, pair);
  }
  return walk.rest() == JIRD_NULL ? tail : fail_improper_list(vm, list);
}

Value jird_append_reverse_in_place(Vm* vm, Value list, Value tail) {
  if (!ListWalk(list).finish()) return fail_improper_list(vm, list);
  while (list != JIRD_NULL) {
    const Value pair = std::exchange(list, JIRD_CDR(list));
    jird_store(vm, &JIRD_CDR(pair), std::exchange(tail, pair));
  }
  return tail;
}

Value jird_fixnum_range(Vm* vm, Value count, Value start, Value step) {
  if (!check_room(vm, to_size(count), kPairBytes)) return JIRD_FAILED;
  ListBuilder list(vm);
  for (size_t i = 0; i < to_size(count); ++i) list.add(start + i * step);
  return list.finish();
}
