// Random types against the model. JIRD_TYPE_SEEDS sets how many seeds each test runs.
#include <cstdlib>

#include "frontend/types/type_match.h"
#include "testsuite/unit/types/fixture.h"
#include "testsuite/unit/types/model.h"

namespace jird {
namespace {

using model::holds;
using model::Tree;

// Every value of at most one container, and those with one more around them on one side.
std::vector<Tree> small_values() {
  const std::vector<Tree> atoms{{"null"}, {"char"}, {"string"}, {"symbol"}, {"eof"}};
  std::vector<Tree> values = atoms;
  values.insert(values.end(), {Tree::form("vector", {}), Tree::form("record", {})});
  for (const Tree& a : atoms) {
    for (const char* head : {"vector", "box"}) values.push_back(Tree::form(head, {a}));
    for (const char* head : {"record", "variant"}) values.push_back(Tree::form(head, {{"x:"}, a}));
    for (const Tree& b : atoms) {
      for (const char* head : {"pair", "vector", "values"})
        values.push_back(Tree::form(head, {a, b}));
      values.push_back(Tree::form("pair", {a, Tree::form("pair", {b, {"null"}})}));
    }
  }
  return values;
}

class TypeProperty : public TypeTest {
 protected:
  struct Round {
    model::Generator random;
    Tree a = {};
    Tree b = {};
    std::vector<Tree> values = small_values();
  };

  template <typename Check>
  void for_each_round(Check check, bool allows_negation = true) {
    const char* seeds = std::getenv("JIRD_TYPE_SEEDS");
    for (int seed = 0; seed < (seeds != nullptr ? std::stoi(seeds) : 150) && !HasFailure();
         ++seed) {
      Round round{model::Generator(seed)};
      round.random.allows_negation = allows_negation;
      round.a = round.random.type(1 + seed % 3);
      // Unrelated types seldom overlap, so look for one that does.
      for (int tries = 0; tries == 0 || (tries < 8 && !overlaps(round.a.text(), round.b.text()));
           ++tries) {
        round.b = round.random.type(1 + seed / 3 % 3);
      }
      for (int i = 0; i < 40; ++i)
        round.values.push_back(round.random.sample(i % 2 == 0 ? round.a : round.b, 6));
      SCOPED_TRACE(fmt::format("seed {}: '{}' '{}'", seed, round.a.text(), round.b.text()));
      check(round, parse(round.a.text()), parse(round.b.text()));
    }
  }

  Tree printed(TypeId type) { return model::read(table_.print(type)); }

  void expect_same(Round& round, TypeId type, const Tree& meaning) {
    const Tree found = printed(type);
    for (const Tree& value : round.values) {
      ASSERT_EQ(holds(found, value), holds(meaning, value))
          << value.text() << " in " << found.text();
    }
  }

  void expect_within(Round& round, const Tree& meaning, TypeId type) {
    const Tree found = printed(type);
    for (const Tree& value : round.values) {
      ASSERT_TRUE(!holds(meaning, value) || holds(found, value))
          << value.text() << " in " << found.text();
    }
  }

  // The normal form only guides the search; the model judges each value.
  void expect_emptiness(Round& round, bool is_empty, const Tree& meaning) {
    const auto is_member = [&](const Tree& value) { return holds(meaning, value); };
    bool is_found = std::ranges::any_of(round.values, is_member);
    const Tree guide = printed(parse(meaning.text()));
    for (int i = 0; i < 20'000 && !is_found && !is_empty; ++i)
      is_found = is_member(round.random.sample(guide, 10));
    EXPECT_EQ(is_empty, !is_found) << guide.text();
    EXPECT_EQ(is_empty, guide.head == "never") << guide.text();
  }
};

Tree without(const Tree& a, const Tree& b) {
  return Tree::form("and", {a, Tree::form("not", {b})});
}

TEST_F(TypeProperty, NormalFormsKeepTheirValues) {
  for_each_round([&](Round& round, TypeId a, TypeId b) {
    expect_same(round, a, round.a);
    expect_same(round, table_.join(a, b), Tree::form("or", {round.a, round.b}));
    expect_same(round, table_.refine(a, b), Tree::form("and", {round.a, round.b}));
    expect_same(round, table_.difference(a, b), without(round.a, round.b));
  });
}

TEST_F(TypeProperty, RelationsAreExact) {
  for_each_round([&](Round& round, TypeId a, TypeId b) {
    expect_emptiness(round, table_.is_subtype(a, b), without(round.a, round.b));
    expect_emptiness(round, !table_.overlaps(a, b), Tree::form("and", {round.a, round.b}));
    const TypeId parts = table_.join(table_.refine(a, b), table_.difference(a, b));
    EXPECT_TRUE(table_.is_subtype(a, parts) && table_.is_subtype(parts, a));
  });
}

TEST_F(TypeProperty, PrintedTypesReadBack) {
  for_each_round([&](Round&, TypeId a, TypeId b) {
    for (const TypeId type : {a, table_.join(a, b), table_.refine(a, b), table_.difference(a, b)}) {
      const TypeId again = parse(table_.print(type));
      EXPECT_TRUE(table_.is_subtype(type, again) && table_.is_subtype(again, type));
      if (table_.print(type).find("(mu") == std::string::npos)
        EXPECT_EQ(table_.print(again), table_.print(type));
    }
  });
}

TEST_F(TypeProperty, IntersectionsOfPositiveTypesNeedNoAnd) {
  for_each_round(
      [&](Round& round, TypeId a, TypeId b) {
        if ((round.a.text() + round.b.text()).find("(and") != std::string::npos) return;
        EXPECT_THAT(table_.print(table_.refine(a, b)), testing::Not(testing::HasSubstr("(and")));
      },
      false);
}

TEST_F(TypeProperty, DifferencesFromSpelledOutTypesNeedNoNot) {
  for_each_round([&](Round& round, TypeId, TypeId) {
    round.random.allows_negation = round.random.allows_unlisted = false;
    const std::string a = round.random.type(3).text();
    round.random.allows_unlisted = true;
    for (int i = 0; i < 4; ++i) {
      const std::string b = round.random.type(2).text();
      EXPECT_THAT(normal(fmt::format("(and {} (not {}))", a, b)),
                  testing::Not(testing::HasSubstr("(not")))
          << a << " without " << b;
    }
  });
}

TEST_F(TypeProperty, ProjectionsHoldTheParts) {
  for_each_round([&](Round& round, TypeId a, TypeId) {
    const std::map<std::string, std::vector<Tree>> parts{
        {"pair", {printed(table_.car(a)), printed(table_.cdr(a))}},
        {"box", {printed(table_.box_content(a))}},
        {"vector", {printed(table_.vector_element(a)), printed(table_.vector_element(a, 1))}},
        {"values", {printed(table_.nth_value(a, 0)), printed(table_.nth_value(a, 1))}}};
    const Tree element = printed(table_.list_element(a));
    for (const Tree& value : round.values) {
      if (!holds(round.a, value) || !parts.contains(value.head)) continue;
      for (size_t i = 0; i < std::min<size_t>(value.parts.size(), 2); ++i) {
        EXPECT_TRUE(holds(parts.at(value.head)[i], value.parts[i])) << value.text();
      }
      for (const Tree* rest = &value; rest->head == "pair"; rest = &rest->parts[1]) {
        EXPECT_TRUE(holds(element, rest->parts[0])) << value.text();
      }
    }
  });
}

// Stores into every pair, vector and box that it reaches.
void overwrite(Tree& value, model::Generator& random) {
  const bool is_mutable = value.head == "pair" || value.head == "vector" || value.head == "box";
  for (Tree& part : value.parts) {
    if (is_mutable) part = random.sample({"any"}, 2);
    if (!is_mutable) overwrite(part, random);
  }
}

TEST_F(TypeProperty, ForgottenContentsSurviveStores) {
  for_each_round([&](Round& round, TypeId a, TypeId) {
    const Tree forgotten = printed(table_.forget_contents(a));
    expect_within(round, round.a, table_.forget_contents(a, types::Vector, true));
    for (Tree value : round.values) {
      if (!holds(round.a, value)) continue;
      overwrite(value, round.random);
      ASSERT_TRUE(holds(forgotten, value)) << value.text() << " in " << forgotten.text();
    }
  });
}

TEST_F(TypeProperty, WideningCoversBothAndSettles) {
  for_each_round([&](Round& round, TypeId a, TypeId b) {
    expect_within(round, Tree::form("or", {round.a, round.b}), table_.widen(a, b));
    TypeId loop = a;
    for (int steps = 0;; ++steps) {
      const TypeId grown = table_.join(
          {{table_.pair(b, loop), table_.vector({{loop, b}}), table_.values({{loop, loop}})}});
      const TypeId next = table_.widen(loop, grown);
      if (next == loop) break;
      loop = next;
      ASSERT_LT(steps, 12) << table_.print(loop);
    }
  });
}

TEST_F(TypeProperty, SolutionsOfAMatchFit) {
  for_each_round(
      [&](Round& round, TypeId a, TypeId) {
        round.random.more_leaves = {"p", "q"};
        for (int i = 0; i < 10; ++i) {
          TypeMatch match(table_);
          names_ = {{"p", match.new_variable()}, {"q", match.new_variable()}};
          const std::string text = round.random.type(2).text();
          const TypeId pattern = parse(text);
          SCOPED_TRACE(text);
          if (match.subtype(a, pattern)) {
            expect_within(round, round.a, match.solve(pattern));
          } else {
            EXPECT_EQ(match.mark(), 0U);
          }
        }
      },
      false);
}

}  // namespace
}  // namespace jird
