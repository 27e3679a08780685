#include "runtime/data/elements.h"

#include <array>

#include "runtime/heap/heap.h"
#include "runtime/numbers/integer.h"

namespace jird {
namespace {

Value name_of(const ElementType& type) { return jird_fixnum(&type - kElementTypes.data()); }

}  // namespace

std::string ElementType::vector_description() const {
  if (kind == JIRD_BYTEVECTOR) return "a bytevector";
  return (name[0] == 'u' ? "a " : "an ") + std::string(name) + "vector";
}

std::string ElementType::requirement() const {
  return vector_description() + " holds " +
         (is_float() ? "inexact real numbers" : "exact integers " + std::string(range));
}

bool ElementType::admits(Value element) const {
  if (is_float()) return jird_is_flonum(element);
  if (!is_exact_integer(element)) return false;
  const Magnitude n(element);
  if (n.limbs.size() != 1) return n.limbs.empty();
  const uint64_t largest = UINT64_MAX >> (64 - 8 * size());
  if (!jird_has_signed_elements(kind)) return !n.negative && n.limbs[0] <= largest;
  return n.limbs[0] <= largest / 2 + (n.negative ? 1 : 0);
}

void ElementType::store(Value vector, size_t index, Value element) const {
  const Value at = jird_fixnum(static_cast<int64_t>(index));
  if (is_float()) {
    jird_set_float_element(nullptr, name_of(*this), vector, at, jird_flonum_value(element));
  } else if (jird_is_fixnum(element)) {
    jird_set_element_bits(kind, vector, at, jird_fixnum_value(element));
  } else {
    const Magnitude n(element);
    jird_set_element_bits(kind, vector, at, n.negative ? -n.limbs[0] : n.limbs[0]);
  }
}

Value ElementType::load(Vm* vm, Value vector, size_t index) const {
  const Value at = jird_fixnum(static_cast<int64_t>(index));
  if (is_float()) return jird_flonum(vm, jird_float_element(vm, name_of(*this), vector, at));
  const int64_t bits = jird_element_bits(kind, vector, at);
  if (bits >= 0 || jird_has_signed_elements(kind)) return make_integer(vm, bits);
  const limbs::Limb limb = bits;
  return integer_from_limbs(vm, false, {&limb, 1});
}

void ElementType::append(std::string& text, Value vector, size_t index) const {
  const Value at = jird_fixnum(static_cast<int64_t>(index));
  if (is_float()) {
    // The printer has no heap to box it in.
    const std::array<Value, 2> boxed{
        JIRD_HEADER(JIRD_BOXED_FLONUM, sizeof(double)),
        jird_bits_of(jird_float_element(nullptr, name_of(*this), vector, at))};
    return append_number(text, tagged(boxed.data(), JIRD_TAG_OBJECT), 10);
  }
  const int64_t bits = jird_element_bits(kind, vector, at);
  text += jird_has_signed_elements(kind) ? std::to_string(bits)
                                         : std::to_string(static_cast<uint64_t>(bits));
}

}  // namespace jird
