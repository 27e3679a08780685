#include "runtime/data/range.h"

#include <string>

#include "runtime/data/list.h"

namespace jird {

void fail_index(Vm* vm, Value index, int64_t length) {
  const bool is_fixnum = jird_is_fixnum(index);
  const std::string range = " index from 0 to " + std::to_string(length - 1) + ", but got";
  fail(vm,
       length == 0 ? "it is empty, so it has no index"
                   : (is_fixnum ? "expected an" : "expected an exact") + range,
       {index}, is_fixnum ? ErrorKind::Range : ErrorKind::Type);
}

void fail_range(Vm* vm, Value start, Value end, size_t length) {
  const std::string last = std::to_string(length);
  if (to_size(start) > length) {
    fail_expected(vm, "a start from 0 to " + last, start);
  } else {
    fail_expected(vm, "an end from " + std::to_string(to_size(start)) + " to " + last, end);
  }
}

void fail_target(Vm* vm, Value at, size_t count, size_t length) {
  fail(vm,
       "a copy of length " + std::to_string(count) + " does not fit a target of length " +
           std::to_string(length) + " at index",
       {at});
}

std::optional<size_t> check_total_length(Vm* vm, Value list, jird_kind kind,
                                         std::string_view description) {
  const bool vectors = kind == JIRD_VECTOR;
  size_t total = 0;
  ListWalk walk(list);
  for (; walk.has_item(); walk.advance()) {
    const Value item = walk.item();
    if (!(vectors ? jird_is_vector(item) : jird_is_kind(item, kind))) {
      fail_expected(vm, description, item);
      return std::nullopt;
    }
    total += vectors ? jird_vector_size(item) : jird_length_of(item);
  }
  if (walk.rest() == JIRD_NULL) return total;
  fail_improper_list(vm, list);
  return std::nullopt;
}

}  // namespace jird
