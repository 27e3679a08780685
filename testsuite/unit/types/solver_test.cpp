#include "middle/typing/solver.h"

#include "frontend/types/rows.h"
#include "testsuite/unit/types/fixture.h"

namespace jird::typing {
namespace {

class SolverTest : public TypeTest {
 protected:
  TypeId variable(const std::string& name) { return names_[name] = bounds_.new_variable(); }
  std::string solved(const std::string& text) { return table_.print(bounds_.zonk(parse(text))); }
  Wanted::State lacks(TypeId row, const std::string& label) {
    const size_t position = solver_.want(table_.intern({TypeKind::Lacks, {row}, label}), {});
    solver_.solve(position, true);
    return solver_.wanted[position].state;
  }

  Substitution bounds_{table_, [](TypeId type) { return type; }};
  Solver solver_{table_, bounds_, {}};
};

TEST_F(SolverTest, PrefersLowerBoundsAndFollowsChains) {
  const TypeId a = variable("a");
  const TypeId b = variable("b");
  ASSERT_TRUE(bounds_.subtype(a, parse("real")));
  ASSERT_TRUE(bounds_.subtype(parse("(list-of a)"), b));
  EXPECT_EQ(solved("b"), "(list-of real)");
  ASSERT_TRUE(bounds_.subtype(parse("fixnum"), a));
  EXPECT_EQ(solved("b"), "(list-of fixnum)");
  EXPECT_FALSE(bounds_.subtype(parse("char"), a));
}

TEST_F(SolverTest, RefusesATypeThatContainsItself) {
  const TypeId a = variable("a");
  EXPECT_FALSE(bounds_.subtype(a, parse("(-> a char)")));
}

TEST_F(SolverTest, ACopyAndARollbackLeaveTheOriginal) {
  const TypeId a = variable("a");
  Substitution copy = bounds_;
  ASSERT_TRUE(copy.subtype(parse("char"), a));
  EXPECT_EQ(bounds_.zonk(a), a);
  const uint64_t generation = copy.generation();
  copy.undo(0);
  EXPECT_GT(copy.generation(), generation);
  EXPECT_EQ(copy.zonk(a), a);
}

TEST_F(SolverTest, ARowVariableTakesTheOtherLabels) {
  const TypeId r = variable("r");
  EXPECT_EQ(lacks(r, "y"), Wanted::State::Open);
  ASSERT_TRUE(bounds_.subtype(parse("(record x: char y: string)"), parse("(record x: any & r)")));
  EXPECT_EQ(solved("(record z: null & r)"), "(record y: string z: null)");
  EXPECT_EQ(lacks(r, "x"), Wanted::State::Solved);
  EXPECT_EQ(lacks(r, "y"), Wanted::State::Missing);
}

}  // namespace
}  // namespace jird::typing
