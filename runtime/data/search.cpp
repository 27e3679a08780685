// The primitives that search lists and association lists.
#include "runtime/data/equal.h"
#include "runtime/data/list.h"
#include "runtime/numbers/number.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

bool values_eq(Value a, Value b) { return a == b; }
bool values_eqv(Value a, Value b) { return a == b || numbers_eqv(a, b); }
bool is_same_string(Value string, Value other) {
  return jird_is_kind(other, JIRD_STRING) && strings_equal(string, other);
}

template <bool (*Same)(Value, Value)>
Value find_tail(Vm* vm, Value key, Value list) {
  ListWalk walk(list);
  if (walk.find([&](Value item) { return Same(key, item); })) return walk.rest();
  return walk.rest() == JIRD_NULL ? JIRD_FALSE : fail_improper_list(vm, list);
}

[[gnu::cold, gnu::noinline]] Value fail_entry(Vm* vm, Value entry) {
  return fail_expected(vm, "a pair in an association list", entry);
}

template <bool (*Same)(Value, Value)>
Value find_entry(Vm* vm, Value key, Value list) {
  ListWalk walk(list);
  if (walk.find([&](Value entry) { return !jird_is_pair(entry) || Same(key, JIRD_CAR(entry)); })) {
    return jird_is_pair(walk.item()) ? walk.item() : fail_entry(vm, walk.item());
  }
  return walk.rest() == JIRD_NULL ? JIRD_FALSE : fail_improper_list(vm, list);
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_memq(Vm* vm, Value key, Value list) { return find_tail<values_eq>(vm, key, list); }
Value jird_memv(Vm* vm, Value key, Value list) {
  return jird_is_eqv_only_to_itself(key) ? jird_memq(vm, key, list)
                                         : find_tail<values_eqv>(vm, key, list);
}
Value jird_member(Vm* vm, Value key, Value list) {
  if (jird_is_kind(key, JIRD_STRING)) return find_tail<is_same_string>(vm, key, list);
  return jird_is_equal_only_to_itself(key) ? jird_memq(vm, key, list)
                                           : find_tail<values_equal>(vm, key, list);
}

Value jird_assq(Vm* vm, Value key, Value list) { return find_entry<values_eq>(vm, key, list); }
Value jird_assv(Vm* vm, Value key, Value list) {
  return jird_is_eqv_only_to_itself(key) ? jird_assq(vm, key, list)
                                         : find_entry<values_eqv>(vm, key, list);
}
Value jird_assoc(Vm* vm, Value key, Value list) {
  if (jird_is_kind(key, JIRD_STRING)) return find_entry<is_same_string>(vm, key, list);
  return jird_is_equal_only_to_itself(key) ? jird_assq(vm, key, list)
                                           : find_entry<values_equal>(vm, key, list);
}
