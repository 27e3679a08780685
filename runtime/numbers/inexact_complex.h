// Numbers as the complex doubles of the C++ library.
#pragma once

#include <complex>

#include "runtime/numbers/tower.h"

namespace jird {

using Complex = std::complex<double>;

inline Complex to_complex(Vm* vm, Value z) {
  return {to_double(vm, real_part(z)), to_double(vm, imag_part(z))};
}
inline Value from_complex(Vm* vm, Complex z) {
  return make_inexact_complex(vm, z.real(), z.imag());
}

// z = fraction * 2^exponent, which keeps an exact number of any size in the range of doubles.
// The exponent is even, so that a square root halves it, and is zero if `z` is in range as it is.
struct Scaled {
  Complex fraction;
  int64_t exponent;
};
inline Scaled to_scaled(Vm* vm, Value z) {
  const Value real = real_part(z);
  const Value imag = imag_part(z);
  const Complex plain = to_complex(vm, z);
  if (!is_exact(z) ||
      (in_double_range(real, plain.real()) && in_double_range(imag, plain.imag()))) {
    return {plain, 0};
  }
  const auto size = [](Value x) { return x == kZero ? INT64_MIN : binary_exponent(x); };
  const int64_t exponent = std::max(size(real), size(imag)) & ~int64_t{1};
  return {{rational_to_double(vm, real, -exponent), rational_to_double(vm, imag, -exponent)},
          exponent};
}

}  // namespace jird
