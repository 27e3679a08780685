// Malformed types, and types that are too deep or too large.
#include "frontend/deep_stack.h"
#include "testsuite/unit/types/fixture.h"

namespace jird {
namespace {

using testing::HasSubstr;

// `format` has {0} for the type so far, and {1} for the level.
std::string nest(std::string_view format, std::string type, int levels) {
  for (int i = 0; i < levels; ++i) type = fmt::format(fmt::runtime(format), type, i);
  return type;
}

TEST_F(TypeTest, MalformedTypesAreLocated) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"(list-of strnig)", "1:10: error: `strnig` is not a type"},
      {"(pair char)", "1:1: error: expected (pair TYPE TYPE)"},
      {"(box 1)", "1:6: error: expected a type"},
      {"(or char . null)", "1:1: error: expected a type"},
      {"()", "1:1: error: expected a type"},
      {"#0=(box #0#)", "error: expected a type"},
      {"(char char)", "1:1: error: `char` does not take these arguments"},
      {"(list-of list-of)", "1:10: error: `(lambda (a) (list-of a))` needs arguments"},
      {"((lambda (f) (box f)) Maybe)", "needs arguments"},
      {"((lambda (a b) a) char)", "takes 2 arguments, not 1"},
      {"(mu t (or t null))", "1:1: error: the variable of a `mu` must lie inside"},
      {"(mu t (box (t char)))", "1:13: error: `t` is used as a type and as a function"},
      {"(forall (a) ((or a) char))", "1:14: error: `a` is used as a type and as a function"},
      {"(record x: char x: char)", "1:17: error: `x:` appears twice"},
      {"(record x:)", "1:9: error: expected a type after this label"},
      {"(record x char)", "1:9: error: expected a label"},
      {"(record x: char & r)", "1:19: error: expected a type variable"},
      {"(variant & _ x: char)", "1:10: error: expected one variable or `_` after `&`"},
      {"(-> ! Ask)", "1:1: error: expected (-> PARAMETER"},
      {"(-> char ! (&))", "1:13: error: expected an effect"},
      {"(-> (opt char) char char)", "1:16: error: expected required parameters, then"},
      {"(-> (opt char))", "1:5: error: `opt` marks a parameter"},
      {"(forall (a a) a)", "1:12: error: `a` appears twice"},
      {"(forall ((a <= (box a))) a)", "1:11: error: the bound of `a` depends on itself"},
      {"(list (linear char))", "1:7: error: only `values` may hold"},
      {"((lambda (a) (box a)) (linear char))", "1:1: error: only `values` may hold"},
      {"(box ((lambda (f) (f (unused char) char)) pair))", "1:1: error: only `values` may hold"},
      {"((lambda (b) (forall ((a <= b)) (-> (record x: a)))) (linear char))", "only `values` may"},
      {"(mu l (linear (or null (pair char l))))", "1:1: error: only `values` may hold"},
      {"((lambda (f) (forall (x) (x (f x)))) box)", "`a` is used as a function of 1 type and as"},
      {"((lambda (f) (f char)) (lambda (e) (-> char ! & e)))", "1:1: error: expected effects"},
      {"((lambda (r) (=> (lacks r x:) char)) (record y: char))", "expected a type variable for"},
      {"(forall (r) (-> r (record x: char & r)))",
       "1:37: error: `r` is used as a type and as a row"},
      {"(forall (e) (-> (record & e) char ! & e))",
       "1:39: error: `e` is used as a row and as effects"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(error_of(text), HasSubstr(message)) << text;
}

TEST_F(TypeTest, EndlessAndHugeTypesAreErrors) {
  run_on_deep_stack([&] {
    EXPECT_THAT(error_of(nest("(box {})", "char", 2000)), HasSubstr("nests too deeply"));
    EXPECT_THAT(error_of("(list" + nest("{} char", "", 2000) + ")"), HasSubstr("too long"));
    EXPECT_THAT(error_of("((lambda (x) (x x)) (lambda (x) (x x)))"), HasSubstr("takes too long"));
    EXPECT_THAT(error_of(nest("((lambda (a) (pair a a)) {})", "char", 60)), HasSubstr("too large"));
    return 0;
  });
}

TEST_F(TypeTest, ARelationIsInDoubtWhereAMatchMisusesAFunction) {
  const TypeId self_applied = parse("(forall (a b) (a a null))");
  EXPECT_NO_THROW(table_.join(parse("list"), self_applied));
  EXPECT_NO_THROW(table_.difference(self_applied, parse("list")));
}

TEST_F(TypeTest, DeepTypesStillCompareExactly) {
  run_on_deep_stack([&] {
    const std::string chars = "(list" + nest("{} char", "", 900) + ")";
    EXPECT_TRUE(is_subtype(chars, "(list-of (or char string))"));
    EXPECT_EQ(refine("(list-of char)", "(list" + nest("{} any", "", 900) + ")"), chars);
    EXPECT_TRUE(is_subtype(nest("(list-of {})", "fixnum", 900), nest("(list-of {})", "real", 900)));
    return 0;
  });
}

TEST_F(TypeTest, InferredTypesStayBounded) {
  run_on_deep_stack([&] {
    TypeId type = parse("char");
    for (int i = 0; i < 20'000; ++i) type = table_.pair(type, type);
    EXPECT_TRUE(table_.is_subtype(type, table_.bounded(type)));
    EXPECT_LT(table_.print(table_.bounded(type)).size(), 1000U);
    const TypeId list = table_.list(std::vector(20'000, parse("char")));
    EXPECT_TRUE(table_.overlaps(list, parse("(list-of char)")));
    return 0;
  });
}

// Twelve pigeons in eleven holes: deciding it takes exponential time.
TEST_F(TypeTest, AHardQuestionGetsDoubt) {
  constexpr int kHoles = 11;
  std::vector<TypeId> clashes;
  for (int hole = 0; hole < kHoles; ++hole) {
    for (int first = 0; first <= kHoles; ++first) {
      for (int second = 0; second < first; ++second) {
        std::vector<TypeId> pigeons(kHoles + 1, kAnyType);
        pigeons[first] = pigeons[second] = TypeId::of(1U << hole);
        clashes.push_back(table_.vector(pigeons));
      }
    }
  }
  const TypeId all = table_.vector(std::vector(kHoles + 1, TypeId::of((1U << kHoles) - 1)));
  run_on_deep_stack([&] {
    const TypeId clash = table_.intern({TypeKind::Or, clashes});
    EXPECT_FALSE(table_.is_subtype(all, clash));
    EXPECT_TRUE(table_.overlaps(all, clash));
    return 0;
  });
}

}  // namespace
}  // namespace jird
