// The primitives that measure, build and index lists.
#include <string>
#include <utility>

#include "runtime/data/list.h"
#include "runtime/data/range.h"
#include "runtime/prims.h"

namespace jird {
namespace {

// Leaves out the whole turns that so many steps would make from a pair of a cycle.
[[gnu::cold]] Value go_round(Value pair, size_t count) {
  size_t turn = 1;
  for (Value next = JIRD_CDR(pair); next != pair; next = JIRD_CDR(next)) ++turn;
  for (count %= turn; count > 0; --count) pair = JIRD_CDR(pair);
  return pair;
}

[[gnu::noinline]] Value drop_many(Value list, size_t count) {
  ListWalk walk(list);
  walk.find([&](Value) { return walk.count() == count; });
  if (walk.count() == count) return walk.rest();
  return jird_is_pair(walk.rest()) ? go_round(walk.rest(), count - walk.count()) : JIRD_FAILED;
}

// JIRD_FAILED, with no error left, if the list is too short.
Value drop(Value list, size_t count) {
  constexpr size_t kFew = 32;
  if (count > kFew) return drop_many(list, count);
  for (; count > 0; --count) {
    if (!jird_is_pair(list)) return JIRD_FAILED;
    list = JIRD_CDR(list);
  }
  return list;
}

[[gnu::cold]] Value fail_past_end(Vm* vm, Value list, Value index) {
  if (!jird_is_pair(list) && list != JIRD_NULL) return fail_expected(vm, "a list", list);
  return fail(vm, "index " + std::to_string(to_size(index)) + " is past the end of", {list});
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_list_p(Vm* vm, Value v) { return jird_boolean(ListWalk(v).finish()); }

Value jird_list_length(Vm* vm, Value list) {
  ListWalk walk(list);
  return walk.finish() ? from_size(walk.count()) : fail_improper_list(vm, list);
}

Value jird_filled_list(Vm* vm, Value length, Value fill) {
  if (!check_room(vm, to_size(length), kPairBytes)) return JIRD_FAILED;
  ListBuilder result(vm);
  for (size_t i = 0; i < to_size(length); ++i) result.add(fill);
  return result.finish();
}

Value jird_list_copy(Vm* vm, Value list) {
  ListBuilder builder(vm);
  const Value tail = builder.add_all(list).rest();
  const Value copy = builder.finish(tail);
  return jird_is_pair(tail) ? fail_expected(vm, "a list that ends", list) : copy;
}

Value jird_list_reverse(Vm* vm, Value list) {
  Value reversed = JIRD_NULL;
  ListWalk walk(list);
  walk.visit([&](Value item) {
    const Value pair = start_pair(vm, item);
    JIRD_CDR(pair) = std::exchange(reversed, pair);
  });
  return walk.rest() == JIRD_NULL ? reversed : fail_improper_list(vm, list);
}

Value jird_list_append(Vm* vm, Value list, Value tail) {
  ListBuilder builder(vm);
  const bool proper = builder.add_all(list).rest() == JIRD_NULL;
  const Value result = builder.finish(tail);
  return proper ? result : fail_improper_list(vm, list);
}

Value jird_join_lists(Vm* vm, Value lists) {
  // Measured first, because one list given many times may be more than memory holds.
  size_t total = 0;
  for (Value rest = lists; JIRD_CDR(rest) != JIRD_NULL; rest = JIRD_CDR(rest)) {
    ListWalk walk(JIRD_CAR(rest));
    if (!walk.finish()) return fail_improper_list(vm, JIRD_CAR(rest));
    total += walk.count();
    if (!check_room(vm, total, kPairBytes)) return JIRD_FAILED;
  }
  ListBuilder result(vm);
  for (; JIRD_CDR(lists) != JIRD_NULL; lists = JIRD_CDR(lists)) result.add_all(JIRD_CAR(lists));
  return result.finish(JIRD_CAR(lists));
}

Value jird_list_tail(Vm* vm, Value list, Value count) {
  const Value tail = drop(list, to_size(count));
  return tail != JIRD_FAILED ? tail : fail_past_end(vm, list, count);
}

Value jird_list_pair_at(Vm* vm, Value list, Value index) {
  const Value tail = drop(list, to_size(index));
  return jird_is_pair(tail) ? tail : fail_past_end(vm, list, index);
}

Value jird_list_cars(Vm* vm, Value lists) {
  bool ended = false;
  for (Value rest = lists; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
    if (jird_is_pair(JIRD_CAR(rest))) continue;
    if (JIRD_CAR(rest) != JIRD_NULL) return fail_expected(vm, "a list", JIRD_CAR(rest));
    ended = true;
  }
  if (ended) return JIRD_FALSE;
  ListBuilder cars(vm);
  for_each_item(lists, [&](Value list) { cars.add(JIRD_CAR(list)); });
  return cars.finish();
}

Value jird_list_cdrs(Vm* vm, Value lists) {
  ListBuilder cdrs(vm);
  for_each_item(lists, [&](Value list) { cdrs.add(JIRD_CDR(list)); });
  return cdrs.finish();
}
