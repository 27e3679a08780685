#include "runtime/text/unicode.h"

#include <gtest/gtest.h>

#include "runtime/prims.h"

namespace jird {
namespace {

std::u32string codes(const MappedChars& mapped) { return {mapped.begin(), mapped.end()}; }

TEST(Unicode, ClassifiesCharacters) {
  EXPECT_TRUE(is_alphabetic(U'語'));
  EXPECT_FALSE(is_alphabetic(U'€'));
  EXPECT_TRUE(is_whitespace(0x2003));
  EXPECT_FALSE(is_whitespace(0x200B));
  EXPECT_TRUE(is_upper_case(U'Ж'));
  EXPECT_TRUE(is_lower_case(U'ª'));
}

TEST(Unicode, KnowsDecimalDigits) {
  EXPECT_EQ(decimal_digit_value(0x663), 3);
  EXPECT_EQ(decimal_digit_value(0x1D7FF), 9);
  EXPECT_EQ(decimal_digit_value(0x66A), -1);
  EXPECT_EQ(decimal_digit_value(U'²'), -1);
}

TEST(Unicode, MapsSingleCharacters) {
  EXPECT_EQ(upcase_char(U'ÿ'), U'Ÿ');
  EXPECT_EQ(upcase_char(U'ß'), U'ß');
  EXPECT_EQ(upcase_char(U'ă'), U'Ă');
  EXPECT_EQ(upcase_char(U'Ă'), U'Ă');
  EXPECT_EQ(downcase_char(0x10400), 0x10428U);
  EXPECT_EQ(fold_char(U'ς'), U'σ');
  EXPECT_EQ(fold_char(U'ẞ'), U'ß');
}

TEST(Unicode, MapsToSeveralCharacters) {
  EXPECT_EQ(codes(upcase_fully(U'ﬃ')), U"FFI");
  EXPECT_EQ(codes(downcase_fully(U'İ')), U"i\u0307");
  EXPECT_EQ(codes(downcase_fully(U'I')), U"i");
  EXPECT_EQ(fold_text("Maß ΣΑς"), "mass σασ");
}

TEST(Unicode, AsciiSpecialsAgreeWithTheTables) {
  const std::initializer_list<std::pair<decltype(&jird_ascii_upcase), decltype(&jird_char_upcase)>>
      pairs{{jird_ascii_alphabetic_p, jird_char_alphabetic_p},
            {jird_ascii_numeric_p, jird_char_numeric_p},
            {jird_ascii_whitespace_p, jird_char_whitespace_p},
            {jird_ascii_upper_case_p, jird_char_upper_case_p},
            {jird_ascii_lower_case_p, jird_char_lower_case_p},
            {jird_ascii_digit_value, jird_char_digit_value},
            {jird_ascii_upcase, jird_char_upcase},
            {jird_ascii_downcase, jird_char_downcase},
            {jird_ascii_foldcase, jird_char_foldcase}};
  for (const auto& [special, generic] : pairs) {
    jird_value result = 0;
    for (uint32_t code = 0; code < 0x80; ++code) {
      ASSERT_TRUE(special(nullptr, jird_char(code), &result));
      EXPECT_EQ(result, generic(nullptr, jird_char(code))) << code;
    }
    EXPECT_FALSE(special(nullptr, jird_char(0x80), &result));
  }
}

}  // namespace
}  // namespace jird
