#include "testsuite/unit/numbers/fixture.h"

namespace jird {
namespace {

using NumberText = NumberTest;

TEST_F(NumberText, EveryNumberReadsBack) {
  for (int i = 0; i < kRounds / 4; ++i) {
    const std::array numbers{random_integer(40), random_exact(), jird_flonum(vm, random_finite()),
                             make_inexact_complex(vm, random_finite(), random_finite())};
    for (const Value z : numbers) {
      for (const int radix : {2, 3, 8, 10, 16}) {
        ASSERT_TRUE(numbers_eqv(read(show(z, radix), radix), z)) << show(z, radix);
      }
      ASSERT_TRUE(is_number_syntax(show(z)));
    }
    ASSERT_TRUE(numbers_eqv(read(show(numbers[0], 36), 36), numbers[0]));
  }
}

TEST_F(NumberText, KeepsCanonicalText) {
  for (const char* text : {"0",
                           ".5",
                           "-.25",
                           "1.",
                           "0.",
                           "-0.",
                           "100.",
                           "123.456",
                           "100000000000000000000.",
                           "1e21",
                           "1.5e22",
                           ".000001",
                           "1e-7",
                           "-1.25e-7",
                           "5e-324",
                           "+inf.0",
                           "-inf.0",
                           "+nan.0",
                           "-2/3",
                           "+i",
                           "-i",
                           "1+i",
                           "1/2-3/4i",
                           "+2.i",
                           "1.-0.i",
                           "-inf.0+inf.0i",
                           "1+nan.0i"}) {
    EXPECT_EQ(show(read(text)), text);
  }
}

TEST_F(NumberText, ReadsOtherSpellings) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"+7", "7"},
      {"#XfF", "255"},
      {"#e#b-101", "-5"},
      {"#o#i1/10", ".125"},
      {"#x1e2", "482"},
      {"1E2", "100."},
      {"1d2", "100."},
      {"1.e+1", "10."},
      {"#e1.25", "5/4"},
      {"#e1e+3", "1000"},
      {"#e-.0", "0"},
      {"#i-0", "-0."},
      {"6/4", "3/2"},
      {"3+0i", "3"},
      {"0+1I", "+i"},
      {"2@0", "2"},
      {"2@0.", "2.+0.i"},
      {"#e2@0.", "2"},
      {"-NaN.0", "+nan.0"},
      {"+inf.0i", "+inf.0i"},
      {"#i+i", "0.+1.i"},
      {"1e400", "+inf.0"},
      {"1e-2+1e-2i", ".01+.01i"},
      {"1e99999999999999999999", "+inf.0"},
      {"-1e-99999999999999999999", "-0."},
      {"#e0e999999999999", "0"},
      {std::string(50000, '0') + "123456789012345678901234567890",
       "123456789012345678901234567890"}};
  for (const auto& [text, canonical] : cases) EXPECT_EQ(show(read(text)), canonical) << text;
}

TEST_F(NumberText, RejectsOtherText) {
  for (const char* text :
       {"",      "+",   "-",     ".",     "...",   "+.",   "e1",    "1e",   "1e+",     ".e1",
        "1/",    "/1",  "1/2/3", "1/2.",  "1.5/2", "1/-2", "i",     "2i",   "1+",      "1+2",
        "1+2ix", "++1", "+-i",   "1@",    "@1",    "1@2i", "inf.0", "+inf", "+inf.00", "#",
        "#x",    "#b2", "#x1.8", "#e#i1", "#x#x1", "#t",   "1 2",   " 1",   "0x10",    "1é"}) {
    EXPECT_EQ(read(text), JIRD_FALSE) << text;
    EXPECT_FALSE(is_number_syntax(text)) << text;
  }
  for (const char* text : {"1/0", "#e+inf.0", "#e+nan.0"})
    EXPECT_EQ(read(text), JIRD_FALSE) << text;
}

TEST_F(NumberText, RefusesHugeExactNumbersAtOnce) {
  for (const char* text : {"#e1e999999999999", "#e1e-999999999999", "#e1e99999999999999999999999",
                           "#e1.5e-9223372036854775808", "#e1+1e999999999999i"}) {
    EXPECT_EQ(read(text), JIRD_FAILED) << text;
  }
}

}  // namespace
}  // namespace jird
