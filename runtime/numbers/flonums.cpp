// The functions of flonums that are not inline.
#include <algorithm>
#include <climits>
#include <cmath>

#define JIRD_ROWS "runtime/prims/prelude/numbers.def"
#include "runtime/prim_bodies.h"

double jird_fl_asin(jird_vm* vm, double x) { return std::asin(x); }
double jird_fl_acos(jird_vm* vm, double x) { return std::acos(x); }
double jird_fl_sinh(jird_vm* vm, double x) { return std::sinh(x); }
double jird_fl_cosh(jird_vm* vm, double x) { return std::cosh(x); }
double jird_fl_tanh(jird_vm* vm, double x) { return std::tanh(x); }
double jird_fl_asinh(jird_vm* vm, double x) { return std::asinh(x); }
double jird_fl_acosh(jird_vm* vm, double x) { return std::acosh(x); }
double jird_fl_atanh(jird_vm* vm, double x) { return std::atanh(x); }
double jird_fl_expm1(jird_vm* vm, double x) { return std::expm1(x); }
double jird_fl_real_log(jird_vm* vm, double x) { return std::log(x); }
double jird_fl_log1p(jird_vm* vm, double x) { return std::log1p(x); }
double jird_fl_expt(jird_vm* vm, double x, double y) { return std::pow(x, y); }
double jird_fl_hypot(jird_vm* vm, double x, double y) { return std::hypot(x, y); }
double jird_fl_fused(jird_vm* vm, double x, double y, double z) { return std::fma(x, y, z); }

double jird_fl_scalbn(jird_vm* vm, double x, jird_value exponent) {
  return std::scalbn(x, std::clamp<int64_t>(jird_fixnum_value(exponent), INT_MIN, INT_MAX));
}

jird_value jird_fl_ilogb(jird_vm* vm, double x) { return jird_fixnum(std::ilogb(x)); }
