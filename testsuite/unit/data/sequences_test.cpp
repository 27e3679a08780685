#include "runtime/data/equal.h"
#include "testsuite/unit/data/data_fixture.h"

namespace jird {
namespace {

using Sequences = DataFixture;

constexpr std::string_view kImproper = "expected a proper list, but got";

TEST_F(Sequences, SearchesEveryPairOfALassoBeforeRefusingIt) {
  for (int stem = 0; stem < 10; ++stem) {
    for (int loop = 1; loop < 20; ++loop) {
      std::vector items(loop, fix(0));
      items.back() = fix(1);
      const Value lasso = list(std::vector(stem, fix(0)), ring(items));
      EXPECT_EQ(jird_list_p(vm, lasso), JIRD_FALSE);
      EXPECT_TRUE(jird_is_pair(jird_memq(vm, fix(1), lasso)));
      EXPECT_EQ(failure(jird_memq(vm, fix(2), lasso)), kImproper);
    }
  }
}

TEST_F(Sequences, RefusesListsThatAreNotProper) {
  const Value entry = cons(fix(1), fix(2));
  for (const Value bad : {ring({entry, entry}), list({entry}, fix(3))}) {
    EXPECT_EQ(failure(jird_list_length(vm, bad)), kImproper);
    EXPECT_EQ(failure(jird_list_reverse(vm, bad)), kImproper);
    EXPECT_EQ(failure(jird_list_append(vm, bad, JIRD_NULL)), kImproper);
    EXPECT_EQ(failure(jird_join_lists(vm, list({bad, JIRD_NULL}))), kImproper);
    EXPECT_EQ(failure(jird_list_to_vector(vm, bad)), kImproper);
    EXPECT_EQ(failure(jird_assoc(vm, str("a"), bad)), kImproper);
  }
  EXPECT_EQ(jird_list_copy(vm, ring({entry})), JIRD_FAILED);
}

TEST_F(Sequences, AppendSharesOnlyItsLastArgument) {
  const Value front = list({fix(1), fix(2)});
  const Value back = list({fix(3)});
  const Value joined = jird_join_lists(vm, list({JIRD_NULL, front, JIRD_NULL, back}));
  EXPECT_TRUE(values_equal(joined, list({fix(1), fix(2), fix(3)})));
  EXPECT_NE(joined, front);
  EXPECT_EQ(jird_list_tail(vm, joined, fix(2)), back);
}

TEST_F(Sequences, SaysWhatIsWrongWithARange) {
  const Value v = vector({fix(1), fix(2), fix(3)});
  EXPECT_EQ(failure(jird_vector_copy(vm, v, fix(0), fix(4))),
            "expected an end from 0 to 3, but got");
  EXPECT_EQ(failure(jird_vector_copy(vm, v, fix(4), fix(3))),
            "expected a start from 0 to 3, but got");
  EXPECT_EQ(failure(jird_vector_copy(vm, v, fix(2), fix(1))),
            "expected an end from 2 to 3, but got");
  EXPECT_EQ(failure(jird_vector_copy_into(vm, v, fix(2), v, fix(0), fix(2))),
            "a copy of length 2 does not fit a target of length 3 at index");
  EXPECT_TRUE(values_equal(jird_vector_copy(vm, v, fix(3), fix(3)), vector({})));
}

TEST_F(Sequences, CopiesOverlappingRanges) {
  const Value v = vector({fix(1), fix(2), fix(3)});
  jird_vector_copy_into(vm, v, fix(1), v, fix(0), fix(2));
  EXPECT_TRUE(values_equal(v, vector({fix(1), fix(1), fix(2)})));
  const Value bytes = bytevector("abcd");
  jird_bytevector_copy_into(vm, bytes, fix(0), bytes, fix(1), fix(4));
  EXPECT_TRUE(values_equal(bytes, bytevector("bcdd")));
}

TEST_F(Sequences, RefusesSizesBeyondMemory) {
  const Value huge = fix(JIRD_FIXNUM_MAX);
  EXPECT_EQ(jird_filled_list(vm, huge, fix(0)), JIRD_FAILED);
  EXPECT_EQ(jird_filled_vector(vm, huge, fix(0)), JIRD_FAILED);
  EXPECT_EQ(jird_filled_bytevector(vm, huge, fix(0)), JIRD_FAILED);
  const Value million = fix(1'000'000);
  const Value vectors = jird_filled_list(vm, million, jird_filled_vector(vm, million, fix(0)));
  EXPECT_EQ(jird_join_vectors(vm, vectors), JIRD_FAILED);
}

}  // namespace
}  // namespace jird
