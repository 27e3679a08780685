#include "runtime/data/equal.h"

#include <random>

#include "testsuite/unit/data/data_fixture.h"

namespace jird {
namespace {

using Equal = DataFixture;

TEST_F(Equal, ComparesLeavesByContents) {
  EXPECT_TRUE(values_equal(str("aλ"), str("aλ")));
  EXPECT_FALSE(values_equal(str("ab"), str("ac")));
  EXPECT_TRUE(values_equal(bytevector("ab"), bytevector("ab")));
  EXPECT_FALSE(values_equal(bytevector("ab"), str("ab")));
  EXPECT_FALSE(values_equal(intern(vm, "a"), intern(vm, "b")));
  EXPECT_TRUE(values_equal(jird_flonum(vm, 1e300), jird_flonum(vm, 1e300)));
  EXPECT_FALSE(values_equal(jird_flonum(vm, 0.0), jird_flonum(vm, -0.0)));
  EXPECT_FALSE(values_equal(fix(1), jird_flonum(vm, 1.0)));
}

TEST_F(Equal, ComparesShapes) {
  EXPECT_TRUE(values_equal(vector({}), vector({})));
  EXPECT_TRUE(values_equal(list({vector({str("a"), fix(1)})}), list({vector({str("a"), fix(1)})})));
  EXPECT_FALSE(values_equal(vector({fix(1)}), vector({fix(1), fix(2)})));
  EXPECT_FALSE(values_equal(vector({str("a"), fix(1)}), vector({str("a"), fix(2)})));
  EXPECT_FALSE(values_equal(list({fix(1)}), list({fix(1)}, fix(2))));
  EXPECT_FALSE(values_equal(vector({fix(1)}), list({fix(1)})));
}

TEST_F(Equal, HandlesDeepNesting) {
  const auto nest = [&](Value core) {
    for (int i = 0; i < 1'000'000; ++i) core = cons(core, cons(fix(i), JIRD_NULL));
    return core;
  };
  const Value deep = nest(fix(1));
  EXPECT_TRUE(values_equal(deep, nest(fix(1))));
  EXPECT_FALSE(values_equal(deep, nest(fix(2))));
}

TEST_F(Equal, DoesNotUnfoldSharing) {
  const auto doubled = [&](Value core) {
    for (int i = 0; i < 10'000; ++i) core = i % 2 == 0 ? cons(core, core) : vector({core, core});
    return core;
  };
  EXPECT_TRUE(values_equal(doubled(fix(1)), doubled(fix(1))));
  EXPECT_FALSE(values_equal(cons(doubled(fix(1)), fix(1)), cons(doubled(fix(1)), fix(2))));
}

TEST_F(Equal, ComparesLargeSharedObjectsOnce) {
  constexpr size_t kSize = 500'000;
  const auto repeats = [&] {
    const Value both = cons(vector(std::vector(kSize, fix(0))), str(std::string(8 * kSize, 'x')));
    return vector(std::vector(kSize, both));
  };
  EXPECT_TRUE(values_equal(repeats(), repeats()));
}

TEST_F(Equal, EndsOnRings) {
  EXPECT_TRUE(values_equal(ring({fix(1), fix(2)}), cons(fix(1), ring({fix(2), fix(1)}))));
  std::vector items(100'000, fix(0));
  items.back() = fix(1);
  const Value shorter = ring(items);
  EXPECT_TRUE(values_equal(shorter, ring(items)));
  items.insert(items.begin(), fix(0));
  EXPECT_FALSE(values_equal(shorter, ring(items)));
}

// Each graph covers a small one, so the two unfold alike until one label changes.
TEST_F(Equal, DecidesRandomGraphs) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const size_t kinds = 1 + random() % 50;
    std::vector<size_t> jump(kinds);
    for (size_t& target : jump) target = random() % kinds;
    const auto cover = [&](size_t copies) {
      std::vector<Value> nodes(kinds * copies);
      for (Value& node : nodes) node = vector({fix(0), fix(0), fix(0)});
      for (size_t i = 0; i < nodes.size(); ++i) {
        Value* fields = jird_vector_items(nodes[i]);
        fields[0] = nodes[jump[i % kinds] + kinds * (random() % copies)];
        fields[1] = nodes[(i + 1) % nodes.size()];
        fields[2] = fix(static_cast<int64_t>(i % kinds));
      }
      return nodes;
    };
    const std::vector<Value> a = cover(1 + random() % 100);
    const std::vector<Value> b = cover(1 + random() % 100);
    EXPECT_TRUE(values_equal(a[0], b[0]));
    jird_vector_items(b[random() % b.size()])[2] = fix(-1);
    EXPECT_FALSE(values_equal(a[0], b[0]));
  }
}

}  // namespace
}  // namespace jird
