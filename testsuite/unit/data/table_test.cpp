#include "runtime/data/table.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <set>

#include "runtime/heap/collector.h"
#include "testsuite/unit/data/data_fixture.h"

#define JIRD_ROWS "runtime/prims/tables.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

class Tables : public DataFixture {
 protected:
  // Under stress the nurseries are poisoned, so a stale address cannot pass for right.
  Tables() {
    state_of(vm).stress_interval = 1000;
    state_of(vm).stress.credit = INT32_MIN;  // no major collections but the test's own
  }

  void start(Equivalence equivalence, int64_t weakness = 0) {
    roots = {Table::make(vm, equivalence, weakness, 0)};
  }
  void collect_garbage(bool major) {
    collect(state_of(vm), state_of(vm).stack.base(), roots, 0, major);
  }

  Value get(Value key) { return jird_table_ref(vm, roots[0], key, 0, JIRD_FALSE); }
  void put(Value key, Value value) { jird_table_put(vm, roots[0], key, 0, value); }
  size_t count() { return Table(vm, roots[0]).count(); }
  Value field(TableField field) { return jird_fields(roots[0])[field]; }
  uint32_t hash(Value v) { return hash_value(v, Equivalence::Equal).bits; }

  // Random changes and collections, against a model. `key_at` gives the key for a root.
  template <typename KeyAt>
  void churn(Equivalence equivalence, KeyAt key_at) {
    constexpr size_t kKeys = 300;
    std::mt19937 random(7);
    std::map<size_t, Value> model;
    start(equivalence);
    roots.resize(kKeys, JIRD_FALSE);
    for (int64_t turn = 0; turn < 30'000; ++turn) {
      const size_t i = 1 + random() % (kKeys - 1);
      if (!model.contains(i)) roots[i] = make_object(vm, JIRD_CELL, {fix(turn)});
      ASSERT_EQ(get(key_at(i)), model.contains(i) ? model[i] : JIRD_FALSE) << turn;
      if (random() % 3 == 0) {
        jird_table_remove(vm, roots[0], key_at(i), 0);
        model.erase(i);
      } else {
        put(key_at(i), model[i] = fix(turn));
      }
      if (random() % 40 == 0) collect_garbage(random() % 10 == 0);
      if (random() % 500 == 0) roots[0] = Table(vm, roots[0]).copy();
      if (random() % 50 == 0) ASSERT_EQ(count(), model.size());
    }
  }

  std::vector<Value> roots;  // the table, and then keys
};

TEST_F(Tables, FindsKeysThatMove) {
  churn(Equivalence::Eq, [&](size_t i) { return roots[i]; });
}

TEST_F(Tables, FindsKeysWhosePartsMove) {
  churn(Equivalence::Equal, [&](size_t i) { return list({str("part"), roots[i]}); });
}

TEST_F(Tables, MixesKeysThatMoveWithOthers) {
  churn(Equivalence::Eqv, [&](size_t i) {
    if (i % 3 == 0) return roots[i];
    return i % 3 == 1 ? from_size(i << 32) : jird_flonum(vm, 1e300 * static_cast<double>(i));
  });
}

TEST_F(Tables, AMinorCollectionMovesOnlyNewEntries) {
  start(Equivalence::Eq);
  const auto add = [&] {
    roots.push_back(cons(JIRD_NULL, JIRD_NULL));
    put(roots.back(), JIRD_TRUE);
  };
  for (int i = 0; i < 5000; ++i) add();
  collect_garbage(false);
  ASSERT_EQ(get(roots.back()), JIRD_TRUE);
  const Value moves = field(kTableMoves);
  for (int i = 0; i < 3; ++i) add();
  collect_garbage(false);
  EXPECT_EQ(get(roots.back()), JIRD_TRUE);
  EXPECT_EQ(field(kTableMoves), moves + fix(3));
}

TEST_F(Tables, StaysSmallWhenKeysComeAndGo) {
  start(Equivalence::Equal);
  for (int64_t i = 0; i < 100'000; ++i) {
    put(fix(i), JIRD_TRUE);
    jird_table_remove(vm, roots[0], fix(i - 3), 0);
  }
  EXPECT_EQ(count(), 3);
  EXPECT_LT(to_size(field(kTableMask)), 64);
}

TEST_F(Tables, WeakKeysGoWhenNothingElseHoldsThem) {
  start(Equivalence::Eq, kWeakKeys);
  constexpr size_t kLarge = 2 * OldSpace::kLargeWords;
  for (const size_t size : {size_t{1}, kLarge}) {
    roots.push_back(vector(std::vector(size, JIRD_NULL)));
    put(roots.back(), str("kept"));
    put(vector(std::vector(size, JIRD_NULL)), str("lost"));
  }
  put(fix(1), str("a number never goes"));
  for (int round = 0; round < 3; ++round) {
    collect_garbage(true);
    EXPECT_EQ(count(), 3);
    EXPECT_EQ(string_to_utf8(get(roots[1])), "kept");
    EXPECT_EQ(string_to_utf8(get(roots[2])), "kept");
  }
  roots.resize(1);
  collect_garbage(true);
  EXPECT_EQ(count(), 1);
}

TEST_F(Tables, WeakValuesGoWithTheirKeys) {
  start(Equivalence::Equal, kWeakValues);
  for (int64_t i = 0; i < 10'000; ++i) {
    const Value value = cons(fix(i), JIRD_NULL);
    if (i % 100 == 0) roots.push_back(value);
    put(str(std::to_string(i)), value);
    if (i % 1000 == 0) collect_garbage(false);
  }
  collect_garbage(true);
  EXPECT_EQ(count(), 100);
  EXPECT_EQ(get(str("200")), roots[3]);
  EXPECT_EQ(get(str("201")), JIRD_FALSE);
}

TEST_F(Tables, EqualValuesHashAlike) {
  EXPECT_EQ(hash(ring({fix(1), fix(2)})),
            hash(list({fix(1)}, ring({fix(2), fix(1), fix(2), fix(1)}))));
  EXPECT_EQ(hash(jird_flonum(vm, NAN)), hash(jird_flonum(vm, -NAN)));
  EXPECT_EQ(hash(make_integer(vm, INT64_MAX)), hash(make_integer(vm, INT64_MAX)));
  for (std::string text; text.size() < 20; text += "é") {
    const Value narrow = str(text);
    const Value wide = allocate_string(vm, string_size(narrow), true);
    std::ranges::copy(narrow_chars(narrow), wide_chars(wide).begin());
    EXPECT_EQ(hash(narrow), hash(wide)) << text;
  }
  const Value knot = vector({JIRD_NULL, JIRD_NULL});
  std::ranges::fill(vector_items(knot), knot);
  EXPECT_EQ(hash(knot), hash(vector({knot, knot})));
}

TEST_F(Tables, LikeValuesHashApart) {
  std::set<uint32_t> hashes;
  constexpr int64_t kSide = 60;
  for (int64_t x = 0; x < kSide; ++x) {
    for (int64_t y = 0; y < kSide; ++y) {
      hashes.insert({hash(cons(fix(x), fix(y))), hash(vector({fix(x), fix(y)})),
                     hash(jird_flonum(vm, static_cast<double>(x * kSide + y))),
                     hash(str("a long common start " + std::to_string(x * kSide + y)))});
    }
  }
  EXPECT_GT(hashes.size(), 4 * kSide * kSide - 5);
}

}  // namespace
}  // namespace jird
