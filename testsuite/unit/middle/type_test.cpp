// A type is sound if it has every value that can occur. These take values from the edges, put each
// in a random type, and compare what the runtime computes with what the types predict.
#include "middle/type.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "middle/passes/prim_types.h"
#include "runtime/io/printer.h"
#include "runtime/prims.h"

#include "frontend/types/type_table.h"

namespace jird::ir {
namespace {

constexpr int kRounds = 20'000;

class Types : public testing::Test {
 protected:
  Types() {
    for (const int64_t centre : {int64_t{0}, int64_t{3}, int64_t{255}, int64_t{1} << 30,
                                 int64_t{1} << 48, int64_t{1} << 53, JIRD_FIXNUM_MAX}) {
      for (int64_t offset = -1; offset <= 3; ++offset) {
        integers.push_back(jird_add(vm, jird_fixnum(centre), jird_fixnum(offset)));
        integers.push_back(jird_negate(vm, integers.back()));
      }
    }
    for (const double x :
         {0.0, -0.0, 1.0, -3.0, 0.5, 1e-300, 0x1p53, 0x1p60, HUGE_VAL, 0.0 * HUGE_VAL})
      others.push_back(jird_flonum(vm, x));
    others.push_back(jird_divide(vm, jird_fixnum(1), jird_fixnum(2)));
    others.push_back(jird_divide(vm, jird_fixnum(-7), jird_fixnum(2)));
  }

  static Type exactly(Value v) {
    if (jird_is_fixnum(v)) return Type::of_range({jird_fixnum_value(v), jird_fixnum_value(v)});
    if (jird_is_kind(v, JIRD_POSITIVE_BIGNUM))
      return Type::of_range({Range::kAbove, Range::kAbove});
    if (jird_is_kind(v, JIRD_NEGATIVE_BIGNUM))
      return Type::of_range({Range::kBelow, Range::kBelow});
    return Type::of(atom_of(v));
  }

  static bool has(const Type& type, Value v) {
    const Range point = exactly(v).range;
    return type.overlaps(atom_of(v)) &&
           (point.empty() || (type.range.low <= point.low && point.high <= type.range.high));
  }

  Value any_number() {
    const std::vector<Value>& pool = random() % 4 == 0 ? others : integers;
    return pool[random() % pool.size()];
  }

  Type around(Value v) {
    Type type = exactly(v);
    for (size_t more = random() % 3; more > 0; --more) type = join(type, exactly(any_number()));
    return type;
  }

  // JIRD_FAILED for an error.
  Value apply(PrimId id, Value a, Value b) {
    return fold_prim(vm, id, std::span<const Value>(std::array{a, b}).first(arity(id)));
  }
  static size_t arity(PrimId id) { return prim_info(id).params.size(); }

  std::string show(PrimId id, Value a, Value b) {
    return std::string(prim_info(id).name) + ' ' +
           print_to_string(vm, make_list(vm, std::array{a, b}), PrintStyle::Write);
  }

  template <size_t N>
  PrimId one_of(const std::array<PrimId, N>& ids) {
    return ids[random() % N];
  }

  static constexpr std::array kArithmetic{PrimId::add,    PrimId::subtract, PrimId::multiply,
                                          PrimId::divide, PrimId::quotient, PrimId::remainder,
                                          PrimId::modulo, PrimId::negate,   PrimId::inexact};
  static constexpr std::array kComparisons{PrimId::equal_to, PrimId::less, PrimId::greater,
                                           PrimId::at_most, PrimId::at_least};

  Machine machine;
  Vm* vm = machine.vm();
  std::mt19937 random{1};
  std::vector<Value> integers;
  std::vector<Value> others;
};

TEST_F(Types, RangesAreExactWithinTheFixnums) {
  EXPECT_EQ((Range{1, 2} + Range{-5, 7}), (Range{-4, 9}));
  EXPECT_EQ((Range{-2, 3} * Range{-5, 4}), (Range{-15, 12}));
  EXPECT_EQ((-Range{-2, 3}), (Range{-3, 2}));
  EXPECT_TRUE((Range{0, JIRD_FIXNUM_MAX - 1} + Range{1, 1}).fits_fixnum());
  EXPECT_FALSE((Range{0, JIRD_FIXNUM_MAX} + Range{1, 1}).fits_fixnum());
  EXPECT_FALSE((-Range{JIRD_FIXNUM_MIN, 0}).fits_fixnum());
  EXPECT_TRUE((Range{} * Range{1, 2}).empty());
}

TEST_F(Types, JoinHasBothSidesAndMeetWhatTheyShare) {
  for (int round = 0; round < kRounds; ++round) {
    const Type a = around(any_number());
    const Type b = around(any_number());
    const Value v = any_number();
    ASSERT_EQ(has(meet(a, b), v), has(a, v) && has(b, v)) << "round " << round;
    if (has(a, v) || has(b, v)) ASSERT_TRUE(has(join(a, b), v)) << "round " << round;
    if (is_subtype(a, b) && has(a, v)) ASSERT_TRUE(has(b, v)) << "round " << round;
    ASSERT_EQ(join(a, b), join(b, a));
    ASSERT_TRUE(is_subtype(meet(a, b), a));
    ASSERT_TRUE(is_subtype(join(a, b), widen(a, b)));
  }
}

TEST_F(Types, WideningSettlesInAFewSteps) {
  Type type = Type::of_range({1, 1});
  int steps = 0;
  for (Type last; last != type && steps < 100; ++steps) {
    last = type;
    type = widen(type, Type::of_range(type.range + Range{-1, 1}));
  }
  EXPECT_LT(steps, 12);
  EXPECT_EQ(type, Type::of(types::Integer));
}

TEST_F(Types, RecordsOfTwoTypesAreDisjoint) {
  TypeTable table;
  const auto records = [&](std::string name) {
    return Type::from(
        table, table.intern({TypeKind::Class, {}, std::move(name), nullptr, class_traits::Struct}));
  };
  const Type point = records("point");
  const Type line = records("line");
  EXPECT_TRUE(meet(point, line).empty());
  EXPECT_EQ(without(join(point, line), line), point);
  EXPECT_EQ(without(join(point, Type::of(types::False)), Type::of(types::False)), point);
  EXPECT_FALSE(is_subtype(Type::of(types::Record), point));
}

TEST_F(Types, NamesReadBack) {
  for (int round = 0; round < 1000; ++round) {
    const TypeBits bits = (random() & types::Any) | types::Char;
    ASSERT_EQ(parse_type_name(type_name(bits)), bits);
  }
  for (const NamedType& named : named_types())
    EXPECT_EQ(parse_type_name(type_name(named.bits)), named.bits);
  EXPECT_EQ(parse_type_name("pair/pear"), std::nullopt);
}

TEST_F(Types, ResultTypeHasTheResult) {
  for (int round = 0; round < 4 * kRounds; ++round) {
    const PrimId id = one_of(kArithmetic);
    const Value a = any_number();
    const Value b = any_number();
    const Value result = apply(id, a, b);
    if (result == JIRD_FAILED) continue;
    const std::array both{around(a), around(b)};
    const auto args = std::span(both).first(arity(id));
    ASSERT_TRUE(has(result_type(id, args), result)) << show(id, a, b);
    ASSERT_TRUE(has(result_type(specialize(id, args), args), result)) << show(id, a, b);
  }
}

TEST_F(Types, SpecialsThatCannotFailReplaceOnlyWhatDoesNot) {
  int specialized = 0;
  for (int round = 0; round < kRounds; ++round) {
    const PrimId id = one_of(kArithmetic);
    const Value a = any_number();
    const Value b = any_number();
    const std::array both{around(a), around(b)};
    if (specialize(id, std::span(both).first(arity(id))) == id) continue;
    ++specialized;
    ASSERT_NE(apply(id, a, b), JIRD_FAILED) << show(id, a, b);
  }
  EXPECT_GT(specialized, kRounds / 20);
}

TEST_F(Types, ConstrainKeepsEveryValueThatComparesSo) {
  for (int round = 0; round < 2 * kRounds; ++round) {
    const PrimId id = one_of(kComparisons);
    const Value a = any_number();
    const Value b = random() % 4 == 0 ? a : any_number();
    const Relation asked = *relation_of(id);
    const Relation known = apply(id, a, b) == JIRD_TRUE ? asked : asked.negated();
    ASSERT_TRUE(has(constrain(around(a), known, around(b)), a)) << show(id, a, b);
    ASSERT_TRUE(has(constrain(around(b), known.mirrored(), around(a)), b)) << show(id, a, b);
  }
}

TEST_F(Types, ConstrainNarrowsToTheBound) {
  const Type bytes = Type::of(types::Byte);
  EXPECT_EQ(constrain(bytes, *relation_of(PrimId::less), Type::of_range({5, 10})).range,
            (Range{0, 9}));
  EXPECT_EQ(
      constrain(bytes, relation_of(PrimId::equal_to)->negated(), Type::of_range({0, 0})).range,
      (Range{1, 255}));
  EXPECT_EQ(constrain(bytes, *relation_of(PrimId::less), Type::of(types::Flonum)), bytes);
}

TEST_F(Types, ConvertingAnOperandFirstChangesNothing) {
  int converted = 0;
  for (int round = 0; round < 2 * kRounds; ++round) {
    const PrimId id = random() % 2 == 0 ? one_of(kArithmetic) : one_of(kComparisons);
    const Value exact = any_number();
    const Value x = others[random() % others.size()];
    if (!jird_is_flonum(x) || !converts_exactly(id, around(exact))) continue;
    ++converted;
    const Value inexact = jird_inexact(vm, exact);
    ASSERT_EQ(jird_eqv_p(vm, apply(id, exact, x), apply(id, inexact, x)), JIRD_TRUE)
        << show(id, exact, x);
    ASSERT_EQ(jird_eqv_p(vm, apply(id, x, exact), apply(id, x, inexact)), JIRD_TRUE)
        << show(id, x, exact);
  }
  EXPECT_GT(converted, kRounds / 20);
}

}  // namespace
}  // namespace jird::ir
