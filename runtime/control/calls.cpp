// Calls whose argument count is known only at run time.
#include "runtime/control/calls.h"

#include <algorithm>
#include <optional>
#include <string>

#include "runtime/control/errors.h"
#include "runtime/prims.h"
#include "runtime/state.h"

namespace jird {
namespace {

// There is room before `extra_args` for the first arguments, so that all can be in one array.
Value* all_arguments(Vm* vm) { return vm->extra_args - JIRD_ARG_REGISTERS; }

[[gnu::always_inline]] inline std::span<const Value> gather(Vm* vm, size_t count, Value r0,
                                                            Value r1, Value r2, Value r3, Value r4,
                                                            Value r5) {
  Value* next = all_arguments(vm);
  for (const Value argument : {r0, r1, r2, r3, r4, r5}) *next++ = argument;
  return {all_arguments(vm), count};
}

Value make_values(Vm* vm, std::span<const Value> items) {
  if (items.size() == 1) return items[0];
  Value* words = allocate_inline(vm, 1 + items.size());
  words[0] = JIRD_HEADER(JIRD_VALUES, items.size());
  copy_few_words(items.data(), items.size(), words + 1);
  return tagged(words, JIRD_TAG_OBJECT);
}

// Returns the length, or nothing for a list that is improper or circular.
std::optional<size_t> spread(Vm* vm, Value list) {
  Value* arguments = all_arguments(vm);
  size_t count = 0;
  for (Value landmark = JIRD_FALSE; jird_is_pair(list); list = JIRD_CDR(list)) {
    if (list == landmark) return std::nullopt;
    if ((count & (count - 1)) == 0) landmark = list;
    arguments[count++] = JIRD_CAR(list);
  }
  return list == JIRD_NULL ? std::optional(count) : std::nullopt;
}

// Calls r6 with r7 arguments from the array.
JIRD_CODE(call_with_array) {
  const Value* arguments = all_arguments(vm);
  r0 = arguments[0];
  r1 = arguments[1];
  r2 = arguments[2];
  r3 = arguments[3];
  r4 = arguments[4];
  r5 = arguments[5];
  JIRD_JUMP(JIRD_PROCEDURE_CODE(r6));
}

[[gnu::noinline]] JIRD_CODE(raise_no_clause) {
  fail_no_clause(vm, JIRD_CAPTURED(r6, 0), r7);
  JIRD_RAISE_FAILURE(&kNamelessSite);
}

constexpr NamedSite kApplySite{.who = "apply"};

}  // namespace

Value arguments_as_value(Vm* vm, size_t count, Value r0, Value r1, Value r2, Value r3, Value r4,
                         Value r5) {
  return make_values(vm, gather(vm, count, r0, r1, r2, r3, r4, r5));
}

}  // namespace jird

using namespace jird;

Value jird_rest_list(Vm* vm, size_t first, size_t count, Value r0, Value r1, Value r2, Value r3,
                     Value r4, Value r5) {
  return make_list(vm, gather(vm, count, r0, r1, r2, r3, r4, r5).subspan(first));
}

Value jird_call_cold1(Vm* vm, Value a, Value (*body)(Vm*, Value)) { return body(vm, a); }
Value jird_call_cold2(Vm* vm, Value a, Value b, Value (*body)(Vm*, Value, Value)) {
  return body(vm, a, b);
}
Value jird_call_cold3(Vm* vm, Value a, Value b, Value c, Value (*body)(Vm*, Value, Value, Value)) {
  return body(vm, a, b, c);
}

Value jird_list_to_values(Vm* vm, Value list) {
  return make_values(vm, {all_arguments(vm), spread(vm, list).value_or(0)});
}

Value jird_expect_values(Vm* vm, Value v, Value count) {
  const auto got = jird_fixnum(static_cast<int64_t>(jird_count_values(v)));
  if (got == count) return JIRD_VOID;
  const int64_t wanted = jird_fixnum_value(count);
  const std::string noun = wanted == 1 ? " value" : " values";
  return fail(vm, "expected " + std::to_string(wanted) + noun + ", but got", {got},
              ErrorKind::Values);
}

JIRD_CODE(jird_apply) {
  const auto count = spread(vm, r1);
  if (!count) {
    fail_expected(vm, "a proper list", r1);
    JIRD_RAISE_FAILURE(&kApplySite);
  }
  r6 = r0;
  r7 = *count;
  JIRD_JUMP(call_with_array);
}

JIRD_CODE(jird_apply_values) {
  r6 = r0;
  r0 = r1;
  if (!jird_is_kind(r1, JIRD_VALUES)) {
    JIRD_CALL(r6, 1);
  }
  r7 = jird_length_of(r1);
  copy_few_words(jird_fields(r1), r7, all_arguments(vm));
  JIRD_JUMP(call_with_array);
}

JIRD_CODE(jird_choose_clause) {
  const size_t last = (JIRD_WORDS(r6, JIRD_TAG_PROCEDURE)[0] >> 16) - 3;
  const Value clause = JIRD_CAPTURED(r6, 1 + std::min(r7, last));
  if (clause == JIRD_FALSE) [[unlikely]] {
    JIRD_JUMP(raise_no_clause);
  }
  JIRD_CALL(clause, r7);
}
