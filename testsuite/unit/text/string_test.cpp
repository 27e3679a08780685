#include "runtime/text/string.h"

#include "testsuite/unit/data/data_fixture.h"

namespace jird {
namespace {

using Strings = DataFixture;

TEST_F(Strings, AreNarrowWhenTheyCanBe) {
  for (const std::string_view text : {"", "plain", "déjà ÿ", "aĀ", "aé€😀"}) {
    EXPECT_EQ(string_to_utf8(str(text)), text);
  }
  EXPECT_FALSE(is_wide(str("déjà ÿ")));
  EXPECT_TRUE(is_wide(str("aĀ")));
  EXPECT_EQ(string_char(str("aé€😀"), 3), U'😀');
}

TEST_F(Strings, ReplaceIllFormedBytes) {
  EXPECT_EQ(string_to_utf8(str("a\xFF-\xE2\x82")), "a\uFFFD-\uFFFD");
}

TEST_F(Strings, CompareAcrossWidths) {
  const Value widened = str("aé");
  jird_string_set(vm, widened, fix(0), jird_char(U'λ'));
  EXPECT_EQ(string_to_utf8(widened), "λé");
  jird_string_set(vm, widened, fix(0), jird_char('a'));
  ASSERT_TRUE(is_wide(widened));
  EXPECT_TRUE(strings_equal(widened, str("aé")));
  EXPECT_LT(compare_strings(str("az"), widened), 0);
  EXPECT_GT(compare_strings(widened, str("a")), 0);
  EXPECT_LT(compare_strings(str("ǿ"), str("Ȁ")), 0);
  EXPECT_EQ(jird_string_to_symbol(vm, widened), intern(vm, "aé"));
}

TEST_F(Strings, WidenOnlyForAWideCharacter) {
  const Value target = str("....");
  jird_string_copy_into(vm, target, fix(0), str("éλ"), fix(0), fix(1));
  EXPECT_FALSE(is_wide(target));
  jird_string_copy_into(vm, target, fix(2), str("éλ"), fix(0), fix(2));
  EXPECT_EQ(string_to_utf8(target), "é.éλ");
  EXPECT_EQ(string_to_utf8(jird_join_strings(vm, list({str("ÿ"), str(""), target}))), "ÿé.éλ");
}

TEST_F(Strings, ShareNothingWithSymbols) {
  const Value symbol = intern(vm, "name");
  jird_string_set(vm, jird_symbol_to_string(vm, symbol), fix(0), jird_char('g'));
  EXPECT_EQ(string_to_utf8(symbol_name(symbol)), "name");
}

TEST_F(Strings, EndWordsWithAFinalSigma) {
  const auto downcase = [&](std::string_view text) {
    return string_to_utf8(jird_string_downcase(vm, str(text)));
  };
  EXPECT_EQ(downcase("ΣΟΦΟΣ ΟΣΟΣ."), "σοφος οσος.");
  EXPECT_EQ(downcase("Σ 1Σ"), "σ 1σ");
  EXPECT_EQ(downcase("Α'Σ ΑΣ'Α"), "α'ς ασ'α");
}

TEST_F(Strings, OrderByTheirFullFolding) {
  const auto order = [&](std::string_view a, std::string_view b) {
    return jird_fixnum_value(jird_folded_string_order(vm, str(a), str(b)));
  };
  EXPECT_EQ(order("GRÖSSE", "größe"), 0);
  EXPECT_LT(order("s", "ß"), 0);
  EXPECT_GT(order("B", "a"), 0);
  EXPECT_GT(order({"\0", 1}, ""), 0);
}

TEST_F(Strings, RefuseToDecodeIllFormedBytes) {
  const Value bytes = bytevector("aλ");
  EXPECT_EQ(string_to_utf8(jird_utf8_to_string(vm, bytes, fix(1), fix(3))), "λ");
  EXPECT_EQ(failure(jird_utf8_to_string(vm, bytes, fix(0), fix(2))), "ill-formed UTF-8 at index");
}

}  // namespace
}  // namespace jird
