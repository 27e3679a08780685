// Exact integers as endless strings of bits, in two's complement.
#include <algorithm>
#include <bit>
#include <functional>

#include "runtime/numbers/tower.h"
#include "runtime/numbers/wide.h"

#define JIRD_ROWS "runtime/prims/prelude/numbers.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

using limbs::kBits;
using limbs::Limb;

// Turns the limbs of a magnitude into those of two's complement, or back, from the lowest up.
class Complementer {
 public:
  explicit Complementer(bool negative) : mask_(negative ? ~Limb{0} : 0), carry_(negative ? 1 : 0) {}

  Limb next(Limb limb) {
    const Limb result = (limb ^ mask_) + carry_;
    carry_ = result < carry_ ? 1 : 0;
    return result;
  }

 private:
  Limb mask_;
  Limb carry_;
};

Limb limb_at(const Magnitude& m, size_t i) { return i < m.limbs.size() ? m.limbs[i] : 0; }

Value fail_not_integer(Vm* vm, Value a, Value b = JIRD_FALSE) {
  const bool is_second = is_exact_integer(a);
  return blame_operand(vm, is_second, fail_expected(vm, "an exact integer", is_second ? b : a));
}

template <typename Op>
[[gnu::noinline]] Value combine_long(Vm* vm, Value a, Value b, Op op) {
  const Magnitude x(a);
  const Magnitude y(b);
  size_t size = std::max(x.limbs.size(), y.limbs.size()) + 1;
  // A mask takes no longer than its own length.
  for (const Magnitude* m : {&x, &y}) {
    if (!m->negative && op(0, 1) == 0) size = std::min(size, m->limbs.size());
  }
  const bool negative = op(x.negative ? 1 : 0, y.negative ? 1 : 0) != 0;
  Complementer left(x.negative);
  Complementer right(y.negative);
  Complementer back(negative);
  const limbs::Scratch result(size);
  for (size_t i = 0; i < size; ++i) {
    result.data()[i] = back.next(op(left.next(limb_at(x, i)), right.next(limb_at(y, i))));
  }
  return integer_from_limbs(vm, negative, {result.data(), size});
}

template <typename Op>
Value combine(Vm* vm, Value a, Value b, Op op) {
  if (!is_exact_integer(a) || !is_exact_integer(b)) return fail_not_integer(vm, a, b);
  if (Wide x{}, y{}; as_wide(a, x) && as_wide(b, y) && !x.negative && !y.negative) {
    return from_wide(vm, {op(x.magnitude, y.magnitude), false});
  }
  return combine_long(vm, a, b, op);
}

// `n` is not zero.
Value shift_right(Vm* vm, Value n, uint64_t count) {
  if (Wide x{}; count < 2 * kBits && as_wide(n, x) && !x.negative) {
    return from_wide(vm, {x.magnitude >> count, false});
  }
  const Magnitude m(n);
  if (count >= bit_length(n)) return m.negative ? kMinusOne : kZero;
  const limbs::Span kept = m.limbs.subspan(count / kBits);
  const limbs::Scratch shifted(kept.size());
  limbs::shift_right(shifted.data(), kept, count % kBits);
  const Value truncated = integer_from_limbs(vm, m.negative, {shifted.data(), kept.size()});
  return m.negative && trailing_zeros(n) < count ? integer_subtract(vm, truncated, kOne)
                                                 : truncated;
}

// Its magnitude has the bits of `n` that differ from the sign.
Value unlike_sign(Vm* vm, Value n) { return integer_is_negative(n) ? integer_add(vm, n, kOne) : n; }

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_bitwise_and(Vm* vm, Value a, Value b) { return combine(vm, a, b, std::bit_and()); }
Value jird_bitwise_ior(Vm* vm, Value a, Value b) { return combine(vm, a, b, std::bit_or()); }
Value jird_bitwise_xor(Vm* vm, Value a, Value b) { return combine(vm, a, b, std::bit_xor()); }

Value jird_arithmetic_shift(Vm* vm, Value n, Value count) {
  if (!is_exact_integer(n) || !is_exact_integer(count)) return fail_not_integer(vm, n, count);
  if (n == kZero) return n;
  const Magnitude distance(count);
  const uint64_t bits = jird_is_fixnum(count) ? limb_at(distance, 0) : JIRD_FIXNUM_MAX;
  if (distance.negative) return shift_right(vm, n, bits);
  if (!has_room_for_bits(vm, bit_length(n) + bits)) return fail_too_large(vm);
  return integer_shift_left(vm, n, bits);
}

Value jird_bit_count(Vm* vm, Value n) {
  if (!is_exact_integer(n)) return fail_not_integer(vm, n);
  const Magnitude m(unlike_sign(vm, n));
  int64_t count = 0;
  for (const Limb limb : m.limbs) count += std::popcount(limb);
  return jird_fixnum(count);
}

Value jird_integer_length(Vm* vm, Value n) {
  return is_exact_integer(n) ? jird_fixnum(bit_length(unlike_sign(vm, n)))
                             : fail_not_integer(vm, n);
}

Value jird_bit_set_p(Vm* vm, Value index, Value n) {
  const Magnitude m(n);
  const uint64_t at = jird_fixnum_value(index);
  const bool in_magnitude = (limb_at(m, at / kBits) >> at % kBits & 1) != 0;
  return jird_boolean(in_magnitude != (m.negative && at > trailing_zeros(n)));
}

Value jird_first_set_bit(Vm* vm, Value n) {
  return n == kZero ? kMinusOne : jird_fixnum(trailing_zeros(n));
}
