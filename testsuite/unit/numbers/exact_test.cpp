#include "testsuite/unit/numbers/fixture.h"

namespace jird {
namespace {

using Exact = NumberTest;

std::string decimal(__int128 n) {
  if (n < 0) return "-" + decimal(-n);
  return (n >= 10 ? decimal(n / 10) : "") + static_cast<char>('0' + n % 10);
}

TEST_F(Exact, AgreesWithMachineIntegers) {
  for (int i = 0; i < kRounds; ++i) {
    const int64_t x = static_cast<int64_t>(random()) >> (random() % 40);
    const int64_t y = (static_cast<int64_t>(random()) >> (random() % 64)) | 1;
    const Value a = make_integer(vm, x);
    const Value b = make_integer(vm, y);
    const __int128 wide = x;
    ASSERT_EQ(show(jird_add(vm, a, b)), decimal(wide + y));
    ASSERT_EQ(show(jird_subtract(vm, a, b)), decimal(wide - y));
    ASSERT_EQ(show(jird_multiply(vm, a, b)), decimal(wide * y));
    ASSERT_EQ(show(jird_quotient(vm, a, b)), decimal(wide / y));
    ASSERT_EQ(show(jird_remainder(vm, a, b)), decimal(wide % y));
    ASSERT_EQ(show(jird_modulo(vm, a, b)), decimal((wide % y + y) % y));
    ASSERT_EQ(jird_less(vm, a, b), jird_boolean(x < y));
  }
}

TEST_F(Exact, WhatFitsAFixnumIsOne) {
  const Value lowest = jird_fixnum(JIRD_FIXNUM_MIN);
  const Value above = jird_negate(vm, lowest);
  EXPECT_TRUE(is_bignum(above));
  EXPECT_EQ(jird_negate(vm, above), lowest);
  EXPECT_EQ(jird_subtract(vm, above, kOne), jird_fixnum(JIRD_FIXNUM_MAX));
  EXPECT_TRUE(numbers_eqv(jird_quotient(vm, lowest, kMinusOne), above));
  EXPECT_TRUE(numbers_eqv(jird_abs(vm, lowest), above));
  EXPECT_EQ(jird_quotient(vm, lowest, above), kMinusOne);
  EXPECT_EQ(show(make_integer(vm, INT64_MIN)), "-9223372036854775808");
}

TEST_F(Exact, DivisionRebuildsTheDividend) {
  for (int i = 0; i < kRounds; ++i) {
    const Value a = random_integer(i % 50 == 0 ? 400 : 8);
    const Value b = random_nonzero();
    const auto rebuilds = [&](Value quotient, Value remainder, Value sign) {
      return numbers_eqv(a, jird_add(vm, jird_multiply(vm, quotient, b), remainder)) &&
             integer_compare(jird_abs(vm, remainder), jird_abs(vm, b)) < 0 &&
             (remainder == kZero || is_negative(remainder) == is_negative(sign));
    };
    ASSERT_TRUE(rebuilds(jird_quotient(vm, a, b), jird_remainder(vm, a, b), a)) << show(a);
    ASSERT_TRUE(rebuilds(jird_floor_quotient(vm, a, b), jird_modulo(vm, a, b), b)) << show(a);
  }
}

TEST_F(Exact, GcdAgreesWithEuclid) {
  for (int i = 0; i < kRounds / 4; ++i) {
    const Value common = integer_shift_left(vm, random_nonzero(), random() % 130);
    Value a = jird_multiply(vm, common, random_integer());
    Value b = jird_multiply(vm, common, random_integer());
    const Value gcd = jird_gcd(vm, a, b);
    while (b != kZero) a = std::exchange(b, jird_remainder(vm, a, b));
    ASSERT_EQ(show(gcd), show(jird_abs(vm, a)));
  }
}

TEST_F(Exact, ComplexRationalsFormAField) {
  for (int i = 0; i < kRounds / 4; ++i) {
    const Value a = random_exact();
    const Value b = random_exact();
    const Value c = random_exact();
    ASSERT_TRUE(numbers_eqv(jird_subtract(vm, jird_add(vm, a, b), b), a));
    ASSERT_TRUE(numbers_eqv(jird_multiply(vm, a, jird_add(vm, b, c)),
                            jird_add(vm, jird_multiply(vm, a, b), jird_multiply(vm, a, c))));
    ASSERT_TRUE(b == kZero || numbers_eqv(jird_multiply(vm, jird_divide(vm, a, b), b), a));
  }
}

TEST_F(Exact, RootsOfSquaresAreExact) {
  for (int i = 0; i < kRounds / 4; ++i) {
    const Value z = random_exact();
    const Value root = jird_sqrt(vm, jird_multiply(vm, z, z));
    ASSERT_TRUE(numbers_eqv(root, z) || numbers_eqv(root, jird_negate(vm, z))) << show(z);

    const Value n = jird_abs(vm, random_integer());
    const auto [whole, left] = integer_square_root(vm, n);
    ASSERT_TRUE(numbers_eqv(jird_add(vm, jird_multiply(vm, whole, whole), left), n));
    ASSERT_LE(integer_compare(left, jird_add(vm, whole, whole)), 0);
  }
}

TEST_F(Exact, PowersAreRepeatedProducts) {
  for (int i = 0; i < 30; ++i) {
    const Value base =
        i % 2 == 0 ? integer_shift_left(vm, random_nonzero(), i * 5) : random_exact();
    Value product = kOne;
    for (int n = 0; n < 8; ++n) {
      ASSERT_TRUE(numbers_eqv(jird_expt(vm, base, jird_fixnum(n)), product)) << show(base);
      product = jird_multiply(vm, product, base);
    }
  }
}

TEST_F(Exact, RefusesHugeResultsAtOnce) {
  EXPECT_EQ(call(jird_expt, "7", "1000000000000"), "failed");
  EXPECT_EQ(call(jird_expt, "2", "#e1e30"), "failed");
  EXPECT_EQ(call(jird_expt, "1/3", "-1000000000000"), "failed");
  EXPECT_EQ(call(jird_expt, "1+i", "1000000000000"), "failed");
  EXPECT_EQ(call(jird_expt, "-1", "#e1e30"), "1");
  EXPECT_EQ(call(jird_expt, "+i", "1000000000000000000000000000003"), "-i");
}

TEST_F(Exact, RefusesBadOperands) {
  for (const auto body : {jird_add, jird_subtract, jird_multiply, jird_divide, jird_equal_to,
                          jird_less, jird_at_least, jird_quotient, jird_modulo, jird_min, jird_gcd,
                          jird_lcm, jird_floor_quotient, jird_atan2}) {
    for (const char* good : {"0", "1", "1.5", "#e1e30"}) {
      EXPECT_EQ(body(vm, read(good), JIRD_NULL), JIRD_FAILED);
      EXPECT_EQ(body(vm, JIRD_NULL, read(good)), JIRD_FAILED);
    }
  }
  for (const auto body :
       {jird_negate, jird_inexact, jird_exact, jird_abs, jird_even_p, jird_floor, jird_round,
        jird_finite_p, jird_sqrt, jird_log, jird_exp, jird_sin, jird_asin, jird_acos, jird_atan}) {
    EXPECT_EQ(body(vm, JIRD_NULL), JIRD_FAILED);
  }
  EXPECT_EQ(call(jird_less, "1", "+i"), "failed");
  EXPECT_EQ(call(jird_divide, "1.5", "0"), "failed");
  EXPECT_EQ(call(jird_modulo, "1", "0."), "failed");
  EXPECT_EQ(call(jird_quotient, "1.5", "1"), "failed");
}

}  // namespace
}  // namespace jird
