// Division with a remainder, and divisors. These take flonums that are integers too, work on their
// exact values, and round once.
#include "runtime/numbers/tower.h"

namespace jird {
namespace {

using IntegerOp = Value (*)(Vm*, Value, Value);

// May return JIRD_FAILED.
Value to_exact_integer(Vm* vm, Value n) {
  if (is_exact_integer(n)) return n;
  if (!is_real(n)) return fail_not_real(vm, n);
  if (!jird_is_flonum(n) || jird_fl_integer_p(vm, jird_flonum_value(n)) == JIRD_FALSE) {
    return fail_expected(vm, "an integer", n);
  }
  return jird_exact(vm, n);
}

enum class ZeroDivisor : uint8_t { Allowed, Refused };

Value on_integers(Vm* vm, Value a, Value b, IntegerOp op, ZeroDivisor zero) {
  const Value x = to_exact_integer(vm, a);
  if (x == JIRD_FAILED) return x;
  const Value y = to_exact_integer(vm, b);
  if (y == JIRD_FAILED) return blame_operand(vm, true, y);
  if (y == kZero && zero == ZeroDivisor::Refused) return fail_division_by_zero(vm, a, b);
  const Value result = op(vm, x, y);
  const bool exact = x == a && y == b;
  return exact || result == JIRD_FAILED ? result : jird_inexact(vm, result);
}

template <IntegerOp Op>
Value divide_with(Vm* vm, Value a, Value b) {
  if (is_exact_integer(a) && is_exact_integer(b) && b != kZero) return Op(vm, a, b);
  return on_integers(vm, a, b, Op, ZeroDivisor::Refused);
}

Value integer_lcm(Vm* vm, Value a, Value b) {
  if (a == kZero || b == kZero) return kZero;
  const Value factor = integer_quotient(vm, b, integer_gcd(vm, a, b));
  return jird_multiply(vm, integer_abs(vm, a), integer_abs(vm, factor));
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_quotient(Vm* vm, Value a, Value b) { return divide_with<integer_quotient>(vm, a, b); }
Value jird_remainder(Vm* vm, Value a, Value b) { return divide_with<integer_remainder>(vm, a, b); }
Value jird_modulo(Vm* vm, Value a, Value b) {
  // Generated code leaves negative divisors to this. Tagged fixnums give a tagged remainder.
  if (jird_is_fixnum(a | b) && static_cast<int64_t>(b) < 0) {
    const int64_t remainder = static_cast<int64_t>(a) % static_cast<int64_t>(b);
    return remainder > 0 ? remainder + b : remainder;
  }
  return divide_with<integer_modulo>(vm, a, b);
}
Value jird_floor_quotient(Vm* vm, Value a, Value b) {
  return divide_with<integer_floor_quotient>(vm, a, b);
}

Value jird_gcd(Vm* vm, Value a, Value b) {
  if (jird_is_fixnum(a | b)) return integer_gcd(vm, a, b);
  return on_integers(vm, a, b, integer_gcd, ZeroDivisor::Allowed);
}
Value jird_lcm(Vm* vm, Value a, Value b) {
  return on_integers(vm, a, b, integer_lcm, ZeroDivisor::Allowed);
}

Value jird_even_p(Vm* vm, Value n) {
  const Value exact = to_exact_integer(vm, n);
  return exact == JIRD_FAILED ? exact : jird_boolean(!integer_is_odd(exact));
}
