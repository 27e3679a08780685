// Order and equality. An exact number is compared with the exact value of a flonum, which keeps
// the comparisons transitive.
#include <compare>
#include <limits>

#include "runtime/numbers/tower.h"

namespace jird {
namespace {

using Order = std::partial_ordering;

Order compare_with_flonum(Vm* vm, Value exact, double x) {
  if (!std::isfinite(x)) return 0 <=> x;
  return rational_compare(vm, exact, rational_from_double(vm, x)) <=> 0;
}

Order compare(Vm* vm, Value a, Value b) {
  if (jird_is_flonum(a)) {
    if (jird_is_flonum(b)) return jird_flonum_value(a) <=> jird_flonum_value(b);
    return 0 <=> compare_with_flonum(vm, b, jird_flonum_value(a));
  }
  if (jird_is_flonum(b)) return compare_with_flonum(vm, a, jird_flonum_value(b));
  return rational_compare(vm, a, b) <=> 0;
}

// Whether `v` is a flonum, or a fixnum that one equals.
bool as_double(Value v, double& out) {
  constexpr int64_t kLimit = int64_t{1} << std::numeric_limits<double>::digits;
  if (jird_is_flonum(v)) {
    out = jird_flonum_value(v);
    return true;
  }
  const int64_t n = jird_fixnum_value(v);
  out = static_cast<double>(n);
  return jird_is_fixnum(v) && n >= -kLimit && n <= kLimit;
}

template <bool (*Holds)(Order)>
Value test_order(Vm* vm, Value a, Value b) {
  double x = 0;
  double y = 0;
  if (as_double(a, x) && as_double(b, y)) return jird_boolean(Holds(x <=> y));
  if (is_exact_rational(a) && is_exact_rational(b)) {
    return jird_boolean(Holds(rational_compare(vm, a, b) <=> 0));
  }
  if (!is_real(a) || !is_real(b)) return fail_not_real(vm, a, b);
  return jird_boolean(Holds(compare(vm, a, b)));
}

constexpr bool is_less(Order order) { return order < 0; }
constexpr bool is_greater(Order order) { return order > 0; }
constexpr bool is_at_most(Order order) { return order <= 0; }
constexpr bool is_at_least(Order order) { return order >= 0; }

bool reals_equal(Vm* vm, Value a, Value b) {
  if (jird_is_flonum(a) || jird_is_flonum(b)) return compare(vm, a, b) == 0;
  return numbers_eqv(a, b);
}

template <double (*OfDoubles)(Vm*, double, double), bool (*FirstWins)(Order)>
Value extreme(Vm* vm, Value a, Value b) {
  if (!is_real(a) || !is_real(b)) return fail_not_real(vm, a, b);
  if (jird_is_flonum(a) || jird_is_flonum(b)) {
    return jird_flonum(vm, OfDoubles(vm, to_double(vm, a), to_double(vm, b)));
  }
  return FirstWins(compare(vm, a, b)) ? a : b;
}

}  // namespace

bool numbers_eqv(Value a, Value b) {
  if (jird_is_self_tagged(a) && jird_is_self_tagged(b)) {
    return a == b || (__builtin_isnan(jird_self_tagged_value(a)) &&
                      __builtin_isnan(jird_self_tagged_value(b)));
  }
  if (!jird_is_object(a) || !jird_is_object(b)) return a == b && jird_is_fixnum(a);
  if (jird_kind_of(a) != jird_kind_of(b)) return false;
  const Value* x = jird_fields(a);
  const Value* y = jird_fields(b);
  switch (jird_kind_of(a)) {
    case JIRD_BOXED_FLONUM:
      return x[0] == y[0];
    case JIRD_POSITIVE_BIGNUM:
    case JIRD_NEGATIVE_BIGNUM:
      return integer_compare(a, b) == 0;
    case JIRD_RATNUM:
    case JIRD_CPXNUM:
      return numbers_eqv(x[0], y[0]) && numbers_eqv(x[1], y[1]);
    default:
      return false;
  }
}

}  // namespace jird

using namespace jird;

Value jird_eqv_p(Vm* vm, Value a, Value b) { return jird_boolean(a == b || numbers_eqv(a, b)); }

Value jird_equal_to(Vm* vm, Value a, Value b) {
  double x = 0;
  double y = 0;
  if (as_double(a, x) && as_double(b, y)) return jird_boolean(x == y);
  if (is_exact_rational(a) && is_exact_rational(b)) return jird_boolean(numbers_eqv(a, b));
  if (!is_number(a) || !is_number(b)) return fail_not_number(vm, a, b);
  return jird_boolean(reals_equal(vm, real_part(a), real_part(b)) &&
                      reals_equal(vm, imag_part(a), imag_part(b)));
}

Value jird_less(Vm* vm, Value a, Value b) { return test_order<is_less>(vm, a, b); }
Value jird_greater(Vm* vm, Value a, Value b) { return test_order<is_greater>(vm, a, b); }
Value jird_at_most(Vm* vm, Value a, Value b) { return test_order<is_at_most>(vm, a, b); }
Value jird_at_least(Vm* vm, Value a, Value b) { return test_order<is_at_least>(vm, a, b); }

Value jird_min(Vm* vm, Value a, Value b) { return extreme<jird_fl_min, is_less>(vm, a, b); }
Value jird_max(Vm* vm, Value a, Value b) { return extreme<jird_fl_max, is_greater>(vm, a, b); }
