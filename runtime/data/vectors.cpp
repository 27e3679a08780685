// The primitives that build, copy and fill vectors.
#include <algorithm>
#include <cstring>

#include "runtime/data/list.h"
#include "runtime/data/range.h"
#include "runtime/prims.h"

using namespace jird;

Value jird_filled_vector(Vm* vm, Value length, Value fill) {
  if (!check_room(vm, to_size(length), sizeof(Value))) return JIRD_FAILED;
  const Value vector = allocate_vector(vm, to_size(length));
  std::fill_n(jird_vector_items(vector), to_size(length), fill);
  return vector;
}

Value jird_list_to_vector(Vm* vm, Value list) {
  ListWalk walk(list);
  if (!walk.finish()) return fail_improper_list(vm, list);
  const Value vector = allocate_vector(vm, walk.count());
  for_each_item(list, [next = jird_vector_items(vector)](Value item) mutable { *next++ = item; });
  return vector;
}

Value jird_vector_to_list(Vm* vm, Value vector, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_vector_size(vector));
  if (!range || !check_room(vm, range->size(), kPairBytes)) return JIRD_FAILED;
  return make_list(vm, range->of(vector_items(vector)));
}

Value jird_vector_copy(Vm* vm, Value vector, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_vector_size(vector));
  if (!range) return JIRD_FAILED;
  const Value copy = allocate_vector(vm, range->size());
  std::ranges::copy(range->of(vector_items(vector)), jird_vector_items(copy));
  return copy;
}

Value jird_vector_copy_into(Vm* vm, Value to, Value at, Value from, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_vector_size(from));
  if (!range || !check_target(vm, at, range->size(), jird_vector_size(to))) return JIRD_FAILED;
  Value* target = jird_vector_items(to) + to_size(at);
  std::memmove(target, jird_vector_items(from) + range->start, range->size() * sizeof(Value));
  remember_range(vm, target, range->size());
  return JIRD_VOID;
}

Value jird_vector_fill(Vm* vm, Value vector, Value fill, Value start, Value end) {
  const auto range = check_range(vm, start, end, jird_vector_size(vector));
  if (!range) return JIRD_FAILED;
  const std::span<Value> items = range->of(vector_items(vector));
  std::ranges::fill(items, fill);
  if (jird_is_young(vm, fill)) remember_range(vm, items.data(), items.size());
  return JIRD_VOID;
}

Value jird_join_vectors(Vm* vm, Value vectors) {
  const auto total = check_total_length(vm, vectors, JIRD_VECTOR, "a vector");
  if (!total || !check_room(vm, *total, sizeof(Value))) return JIRD_FAILED;
  const Value joined = allocate_vector(vm, *total);
  Value* next = jird_vector_items(joined);
  for_each_item(vectors,
                [&](Value part) { next = std::ranges::copy(vector_items(part), next).out; });
  return joined;
}
