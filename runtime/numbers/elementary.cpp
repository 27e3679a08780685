// Exponentials, logarithms, trigonometry and polar form. A result is exact only at the one exact
// argument where it is rational, and complex only where no real result exists.
#include <numbers>

#include "runtime/numbers/inexact_complex.h"

#define JIRD_ROWS "runtime/prims/prelude/numbers.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

struct ExactCase {
  Value argument;
  Value result;
};

// For a function that takes every real to a real.
template <typename Function>
Value apply_total(Vm* vm, Value z, ExactCase exact, Function function) {
  if (z == exact.argument) return exact.result;
  if (is_real(z)) return jird_flonum(vm, function(to_double(vm, z)));
  return is_cpxnum(z) ? from_complex(vm, function(to_complex(vm, z))) : fail_not_number(vm, z);
}

// For asin, acos and atanh. Their cuts lie on the real axis, where the formulas of R7RS are
// continuous with the lower half-plane above 1, and with the upper one below -1.
template <typename Function>
Value apply_arc(Vm* vm, Value z, ExactCase exact, Function function) {
  if (is_real(z)) {
    const double x = to_double(vm, z);
    if (std::fabs(x) > 1) return from_complex(vm, function(Complex(x, std::copysign(0.0, -x))));
  }
  return apply_total(vm, z, exact, function);
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_exp(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kOne}, [](auto x) { return std::exp(x); });
}
Value jird_sin(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kZero}, [](auto x) { return std::sin(x); });
}
Value jird_cos(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kOne}, [](auto x) { return std::cos(x); });
}
Value jird_tan(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kZero}, [](auto x) { return std::tan(x); });
}
Value jird_asin(Vm* vm, Value z) {
  return apply_arc(vm, z, {kZero, kZero}, [](auto x) { return std::asin(x); });
}
Value jird_acos(Vm* vm, Value z) {
  return apply_arc(vm, z, {kOne, kZero}, [](auto x) { return std::acos(x); });
}

Value jird_sinh(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kZero}, [](auto x) { return std::sinh(x); });
}
Value jird_cosh(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kOne}, [](auto x) { return std::cosh(x); });
}
Value jird_tanh(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kZero}, [](auto x) { return std::tanh(x); });
}
Value jird_asinh(Vm* vm, Value z) {
  return apply_total(vm, z, {kZero, kZero}, [](auto x) { return std::asinh(x); });
}
Value jird_atanh(Vm* vm, Value z) {
  return apply_arc(vm, z, {kZero, kZero}, [](auto x) { return std::atanh(x); });
}

Value jird_acosh(Vm* vm, Value z) {
  if (is_real(z) && to_double(vm, z) < 1) return from_complex(vm, std::acosh(to_complex(vm, z)));
  return apply_total(vm, z, {kOne, kZero}, [](auto x) { return std::acosh(x); });
}

Value jird_atan(Vm* vm, Value z) {
  // The cuts lie on the imaginary axis, and the lower one is continuous with the left half-plane.
  if (real_part(z) == kZero && is_negative(imag_part(z))) {
    return from_complex(vm, std::atan(Complex(-0.0, to_double(vm, imag_part(z)))));
  }
  return apply_total(vm, z, {kZero, kZero}, [](auto x) { return std::atan(x); });
}

Value jird_log(Vm* vm, Value z) {
  if (!is_number(z)) return fail_not_number(vm, z);
  if (z == kOne) return kZero;
  const auto [fraction, exponent] = to_scaled(vm, z);
  const double of_scale = static_cast<double>(exponent) * std::numbers::ln2;
  if (is_cpxnum(z) || is_negative(z)) return from_complex(vm, std::log(fraction) + of_scale);
  return jird_flonum(vm, std::log(fraction.real()) + of_scale);
}

Value jird_angle(Vm* vm, Value z) {
  if (is_cpxnum(z)) return jird_flonum(vm, std::arg(to_scaled(vm, z).fraction));
  const double x = to_double(vm, z);
  if (std::isnan(x)) return z;
  return std::signbit(x) ? jird_flonum(vm, std::numbers::pi) : kZero;
}

Value jird_atan2(Vm* vm, Value y, Value x) {
  if (!is_real(y) || !is_real(x)) return fail_not_real(vm, y, x);
  return jird_angle(vm, make_rectangular(vm, x, y));
}

Value jird_make_polar(Vm* vm, Value magnitude, Value angle) {
  if (angle == kZero) return magnitude;
  const double radians = to_double(vm, angle);
  return jird_multiply(vm, magnitude,
                       make_inexact_complex(vm, std::cos(radians), std::sin(radians)));
}
