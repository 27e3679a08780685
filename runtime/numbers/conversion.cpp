// From one kind of number to another: exactness, rounding, and the parts of a number.
#include "runtime/numbers/tower.h"

namespace jird {
namespace {

Value inexact_real(Vm* vm, Value x) {
  return jird_is_flonum(x) ? x : jird_flonum(vm, to_double(vm, x));
}

// `x` is finite.
Value exact_real(Vm* vm, Value x) {
  if (!jird_is_flonum(x)) return x;
  Value fixnum = kZero;
  if (jird_fl_exact(vm, jird_flonum_value(x), &fixnum)) return fixnum;
  return rational_from_double(vm, jird_flonum_value(x));
}

template <typename Test>
bool has_flonum_part(Value z, Test test) {
  const auto passes = [&](Value x) { return jird_is_flonum(x) && test(jird_flonum_value(x)); };
  return passes(real_part(z)) || passes(imag_part(z));
}

bool is_finite(Value z) {
  return !has_flonum_part(z, [](double x) { return !std::isfinite(x); });
}

// These two take the parts of a ratnum, so the quotient is no integer.
Value ratio_ceiling(Vm* vm, Value top, Value bottom) {
  return integer_add(vm, integer_floor_quotient(vm, top, bottom), kOne);
}

Value ratio_round(Vm* vm, Value top, Value bottom) {
  const auto [whole, remainder] = integer_divide(vm, top, bottom);
  const int from_half =
      integer_compare(integer_shift_left(vm, integer_abs(vm, remainder), 1), bottom);
  if (from_half < 0 || (from_half == 0 && !integer_is_odd(whole))) return whole;
  return integer_add(vm, whole, integer_is_negative(top) ? kMinusOne : kOne);
}

template <double (*OfDouble)(Vm*, double), Value (*OfRatio)(Vm*, Value, Value)>
Value to_whole(Vm* vm, Value x) {
  if (jird_is_flonum(x)) return jird_flonum(vm, OfDouble(vm, jird_flonum_value(x)));
  if (is_ratnum(x)) return OfRatio(vm, numerator_of(x), denominator_of(x));
  return is_exact_integer(x) ? x : fail_not_real(vm, x);
}

Value part_of_ratio(Vm* vm, Value q, Value (*part)(Value)) {
  if (!jird_is_flonum(q)) return part(q);
  if (!is_finite(q)) return fail_expected(vm, "a rational number", q);
  return inexact_real(vm, part(exact_real(vm, q)));
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_inexact(Vm* vm, Value z) {
  if (is_real(z)) return inexact_real(vm, z);
  if (!is_cpxnum(z)) return fail_not_number(vm, z);
  return make_rectangular(vm, inexact_real(vm, real_part(z)), inexact_real(vm, imag_part(z)));
}

Value jird_exact(Vm* vm, Value z) {
  if (jird_is_flonum(z) && std::isfinite(jird_flonum_value(z))) return exact_real(vm, z);
  if (!is_number(z)) return fail_not_number(vm, z);
  if (!is_finite(z)) return fail_expected(vm, "a finite number", z);
  return make_rectangular(vm, exact_real(vm, real_part(z)), exact_real(vm, imag_part(z)));
}

Value jird_finite_p(Vm* vm, Value z) {
  return is_number(z) ? jird_boolean(is_finite(z)) : fail_not_number(vm, z);
}

Value jird_infinite_p(Vm* vm, Value z) {
  return jird_boolean(has_flonum_part(z, [](double x) { return std::isinf(x); }));
}

Value jird_floor(Vm* vm, Value x) { return to_whole<jird_fl_floor, integer_floor_quotient>(vm, x); }
Value jird_ceiling(Vm* vm, Value x) { return to_whole<jird_fl_ceiling, ratio_ceiling>(vm, x); }
Value jird_truncate(Vm* vm, Value x) { return to_whole<jird_fl_truncate, integer_quotient>(vm, x); }
Value jird_round(Vm* vm, Value x) { return to_whole<jird_fl_round, ratio_round>(vm, x); }

Value jird_numerator(Vm* vm, Value q) { return part_of_ratio(vm, q, numerator_of); }
Value jird_denominator(Vm* vm, Value q) { return part_of_ratio(vm, q, denominator_of); }

Value jird_make_rectangular(Vm* vm, Value real, Value imag) {
  return make_rectangular(vm, real, imag);
}
