#include "testsuite/unit/numbers/fixture.h"

namespace jird {
namespace {

using Inexact = NumberTest;

TEST_F(Inexact, ExactValuesRoundToNearestAndTiesToEven) {
  for (int i = 0; i < kRounds; ++i) {
    const double low = std::fabs(random_finite());
    const double high = std::nextafter(low, INFINITY);
    const Value exact = rational_from_double(vm, low);
    ASSERT_EQ(to_double(vm, exact), low);
    const Value gap = jird_subtract(vm, rational_from_double(vm, high), exact);
    const Value tie = jird_add(vm, exact, jird_divide(vm, gap, kTwo));
    const Value nudge = jird_divide(vm, gap, read(i % 2 == 0 ? "#e3e40" : "#x10000000000000000"));
    ASSERT_EQ(to_double(vm, tie), jird_bits_of(low) % 2 == 0 ? low : high);
    ASSERT_EQ(to_double(vm, jird_subtract(vm, tie, nudge)), low);
    ASSERT_EQ(to_double(vm, jird_add(vm, tie, nudge)), high);
    ASSERT_EQ(jird_less(vm, jird_flonum(vm, low), jird_add(vm, exact, nudge)), JIRD_TRUE);
    ASSERT_EQ(jird_equal_to(vm, exact, jird_flonum(vm, low)), JIRD_TRUE);
  }
}

TEST_F(Inexact, OverflowsAndUnderflowsAtTheRightPlace) {
  EXPECT_EQ(call(jird_inexact, "#e1.7976931348623158e308"), "1.7976931348623157e308");
  EXPECT_EQ(call(jird_inexact, "#e1.7976931348623159e308"), "+inf.0");
  EXPECT_EQ(call(jird_inexact, "#e2.4703282292062328e-324"), "5e-324");
  EXPECT_EQ(call(jird_inexact, "#e-2.4703282292062327e-324"), "-0.");
}

TEST_F(Inexact, RoundsAsLibmDoes) {
  for (int i = 0; i < kRounds; ++i) {
    const double quarters = static_cast<int64_t>(random()) >> (random() % 64);
    const double x = i % 2 == 0 ? random_finite() : quarters / 4;
    ASSERT_EQ(jird_bits_of(jird_fl_floor(vm, x)), jird_bits_of(std::floor(x))) << x;
    ASSERT_EQ(jird_bits_of(jird_fl_ceiling(vm, x)), jird_bits_of(std::ceil(x))) << x;
    ASSERT_EQ(jird_bits_of(jird_fl_truncate(vm, x)), jird_bits_of(std::trunc(x))) << x;
    ASSERT_EQ(jird_bits_of(jird_fl_round(vm, x)), jird_bits_of(std::nearbyint(x))) << x;
    for (const auto body : {jird_floor, jird_ceiling, jird_truncate, jird_round}) {
      ASSERT_TRUE(numbers_eqv(body(vm, rational_from_double(vm, x)),
                              jird_exact(vm, body(vm, jird_flonum(vm, x)))));
    }
  }
}

// The optimizer relies on this.
TEST_F(Inexact, ANonzeroFixnumActsAsItsFlonum) {
  for (int i = 0; i < kRounds; ++i) {
    const Value n = jird_fixnum((static_cast<int64_t>(random()) >> (3 + random() % 61)) | 1);
    const Value x = jird_flonum(vm, random_finite());
    for (const auto body :
         {jird_add, jird_subtract, jird_multiply, jird_divide, jird_min, jird_max, jird_atan2}) {
      ASSERT_TRUE(numbers_eqv(body(vm, n, x), body(vm, jird_inexact(vm, n), x)));
      ASSERT_TRUE(numbers_eqv(body(vm, x, n), body(vm, x, jird_inexact(vm, n))));
    }
  }
}

TEST_F(Inexact, AnExactZeroIsNoApproximation) {
  EXPECT_EQ(call(jird_multiply, "0", "+inf.0"), "0");
  EXPECT_EQ(call(jird_divide, "0", "2.5"), "0");
  EXPECT_EQ(call(jird_add, "0", "-0."), "-0.");
  EXPECT_EQ(call(jird_subtract, "0", "0."), "-0.");
  EXPECT_EQ(call(jird_multiply, "2.", "+i"), "+2.i");
}

TEST_F(Inexact, ExactOperandsMayBeOutOfRange) {
  EXPECT_EQ(call(jird_multiply, "1e-300", "#e1e400"), "1e100");
  EXPECT_EQ(call(jird_add, "-inf.0", "#e1e400"), "-inf.0");
  EXPECT_EQ(call(jird_multiply, "0.", "#e-1e400"), "-0.");
  EXPECT_EQ(call(jird_less, "#e1e400", "+inf.0"), "#t");
  EXPECT_DOUBLE_EQ(to_double(vm, jird_sqrt(vm, read("#e1e401"))), 3.1622776601683794e200);
  EXPECT_DOUBLE_EQ(to_double(vm, jird_log(vm, read("#e1e-400"))), -400 * std::log(10));
  EXPECT_DOUBLE_EQ(to_double(vm, jird_atan2(vm, read("#e1e400"), read("#e2e400"))), std::atan(.5));
  EXPECT_NEAR(to_double(vm, jird_expt(vm, read("#e1e400"), read(".0025"))), 10, 1e-12);
}

TEST_F(Inexact, BranchCutsFollowTheReport) {
  const auto signs = [&](Value z) {
    return std::string{is_negative(real_part(z)) ? '-' : '+',
                       is_negative(imag_part(z)) ? '-' : '+'};
  };
  EXPECT_EQ(signs(jird_asin(vm, read("2"))), "+-");
  EXPECT_EQ(signs(jird_asin(vm, read("-2"))), "-+");
  EXPECT_EQ(signs(jird_acos(vm, read("2"))), "++");
  EXPECT_EQ(signs(jird_acos(vm, read("-2"))), "+-");
  EXPECT_EQ(signs(jird_atan(vm, read("+2i"))), "++");
  EXPECT_EQ(signs(jird_atan(vm, read("-2i"))), "--");
  EXPECT_EQ(call(jird_log, "-1"), "0.+3.141592653589793i");
  EXPECT_EQ(call(jird_sqrt, "-4."), "+2.i");
  EXPECT_EQ(call(jird_sqrt, "-1.-0.i"), "0.+1.i");
}

TEST_F(Inexact, ComplexDivisionDoesNotOverflow) {
  EXPECT_EQ(call(jird_divide, "2e300+2e300i", "1e300+1e300i"), "2.+0.i");
}

}  // namespace
}  // namespace jird
