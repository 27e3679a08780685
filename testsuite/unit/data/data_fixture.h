// A machine, and short ways to make values in it.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/prims.h"
#include "runtime/text/string.h"

namespace jird {

class DataFixture : public testing::Test {
 protected:
  static Value fix(int64_t n) { return jird_fixnum(n); }
  Value str(std::string_view utf8) { return make_string(vm, utf8); }
  Value cons(Value car, Value cdr) { return make_pair(vm, car, cdr); }
  Value list(const std::vector<Value>& items, Value tail = JIRD_NULL) {
    return make_list(vm, items, tail);
  }

  Value vector(const std::vector<Value>& items) {
    const Value result = allocate_vector(vm, items.size());
    std::ranges::copy(items, jird_vector_items(result));
    return result;
  }

  Value bytevector(std::string_view bytes) {
    const Value result = allocate_bytes(vm, JIRD_BYTEVECTOR, bytes.size());
    std::ranges::copy(bytes, jird_bytes(result));
    return result;
  }

  // A circular list of `items`, which is not empty.
  Value ring(const std::vector<Value>& items) {
    const Value first = list(items);
    Value last = first;
    while (JIRD_CDR(last) != JIRD_NULL) last = JIRD_CDR(last);
    JIRD_CDR(last) = first;
    return first;
  }

  // The message of the error that a primitive's result stands for.
  std::string failure(Value result) {
    if (result != JIRD_FAILED) return "(no failure)";
    return string_to_utf8(jird_fields(vm->failure)[kErrorMessage]);
  }

  Machine machine;
  Vm* vm = machine.vm();
};

}  // namespace jird
