// Numbers, characters and pointers on their way to and from C.
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>

#include "runtime/abi/foreign_calls.h"
#include "runtime/foreign/foreign.h"
#include "runtime/numbers/integer.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/foreign.def"
#include "runtime/prim_bodies.h"

using namespace jird;

bool jird_check_wide_integer(Vm* vm, Value v, int bits, bool is_signed) {
  const uint64_t most = ~uint64_t{0} >> (64 - bits + (is_signed ? 1 : 0));
  const uint64_t most_below_zero = is_signed ? most + 1 : 0;
  if (is_bignum(v)) {
    const Magnitude n(v);
    if (n.limbs.size() == 1 && n.limbs[0] <= (n.negative ? most_below_zero : most)) return true;
  }
  fail_expected(vm,
                "an exact integer from " + std::string(is_signed ? "-" : "") +
                    std::to_string(most_below_zero) + " to " + std::to_string(most),
                v);
  return false;
}

Value jird_wide_integer(Vm* vm, uint64_t bits, bool is_signed) {
  const bool negative = is_signed && static_cast<int64_t>(bits) < 0;
  const limbs::Limb magnitude = negative ? -bits : bits;
  return integer_from_limbs(vm, negative, {&magnitude, 1});
}

bool jird_check_flonum(Vm* vm, Value v) {
  if (jird_is_flonum(v)) return true;
  fail_expected(vm, "an inexact real number", v);
  return false;
}

bool jird_check_char(Vm* vm, Value v, uint32_t most) {
  if (jird_is_char(v) && jird_char_code(v) <= most) return true;
  fail_expected(
      vm, jird_is_char(v) ? "a character with a code up to " + std::to_string(most) : "a character",
      v);
  return false;
}

Value jird_from_c_char(Vm* vm, uint32_t code) {
  if (is_scalar_value(code)) return jird_char(code);
  return fail(vm, "C gave a code that is no character:", {jird_fixnum(code)}, ErrorKind::Range);
}

bool jird_check_tags(Vm* vm, Value v, const jird_foreign_type* type) {
  if (jird_is_kind(v, JIRD_FOREIGN) && jird_pointer_of(v) != nullptr) {
    const char* tag = jird_foreign_type_of(v)->tag;
    if (tag == nullptr || type->tag == nullptr || std::strcmp(tag, type->tag) == 0) return true;
    if (std::ranges::count(tags_of(*type), std::string_view(tag)) != 0) return true;
  }
  fail_foreign(vm, v, *type);
  return false;
}

Value jird_from_c_pointer(Vm* vm, const void* pointer, const jird_foreign_type* type) {
  return pointer == nullptr ? JIRD_FALSE : make_foreign(vm, const_cast<void*>(pointer), *type);
}

Value jird_from_c_struct(Vm* vm, const void* bytes, size_t size, const jird_foreign_type* type) {
  void* copy = std::malloc(size);
  if (copy == nullptr) return fail_out_of_memory(vm);
  return make_foreign(vm, std::memcpy(copy, bytes, size), *type, size);
}

void jird_keep_owner(Vm* vm, Value part, Value owner) {
  if (!jird_is_kind(part, JIRD_FOREIGN)) return;
  Value* dependencies = jird_fields(part) + JIRD_FOREIGN_DEPENDENCIES;
  jird_store(vm, dependencies, make_pair(vm, owner, *dependencies));
}

Value jird_fail_null(Vm* vm) {
  return fail(vm, "C gave a null pointer, which the type does not allow", {}, ErrorKind::Type);
}

Value jird_fail_conversion(Vm* vm, Value message) {
  return fail(vm,
              jird_is_kind(message, JIRD_STRING) ? string_to_utf8(message)
                                                 : "a value could not be converted to or from C",
              {}, ErrorKind::Type);
}

Value jird_new_pair(Vm* vm, Value car, Value cdr) { return make_pair(vm, car, cdr); }

Value jird_new_vector(Vm* vm, size_t length, Value fill) {
  if (!has_room(vm, length, sizeof(Value))) return fail_out_of_memory(vm);
  const Value vector = allocate_vector(vm, length);
  std::fill_n(jird_vector_items(vector), length, fill);
  remember_range(vm, jird_vector_items(vector), length);
  return vector;
}

Value jird_new_bytes(Vm* vm, jird_kind kind, size_t size) {
  if (!has_room(vm, size, 1)) return fail_out_of_memory(vm);
  const Value object = allocate_bytes(vm, kind, size);
  std::memset(jird_bytes(object), 0, size);
  return object;
}

Value jird_foreign_errno(Vm* vm) { return jird_fixnum(errno); }
