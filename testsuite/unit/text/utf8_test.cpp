#include "runtime/text/utf8.h"

#include <gtest/gtest.h>

namespace jird {
namespace {

TEST(Utf8, EncodesEachLength) {
  std::string text;
  for (const uint32_t code : {0x61, 0xE9, 0x20AC, 0x1F600}) append_utf8(text, code);
  EXPECT_EQ(text, "aé€😀");
}

TEST(Utf8, RoundTripsEveryScalarValue) {
  for (uint32_t code = 0; code <= kMaxCodePoint; ++code) {
    if (!is_scalar_value(code)) continue;
    std::string text;
    append_utf8(text, code);
    const DecodedChar decoded = decode_utf8(text);
    ASSERT_TRUE(decoded.status == Utf8Status::Valid && decoded.code == code &&
                decoded.size == text.size())
        << code;
  }
}

TEST(Utf8, RejectsOverlongFormsSurrogatesAndStrayBytes) {
  for (const std::string_view bad : {"\x80", "\xC0\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xED\xA0\x80",
                                     "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF5\x80", "\xC3("}) {
    const DecodedChar decoded = decode_utf8(bad);
    EXPECT_EQ(decoded.status, Utf8Status::Invalid);
    EXPECT_EQ(decoded.code, kReplacementChar);
    EXPECT_EQ(decoded.size, 1);
  }
}

TEST(Utf8, TellsATruncatedSequenceFromABrokenOne) {
  EXPECT_EQ(decode_utf8("\xF0\x9F\x98").status, Utf8Status::Truncated);
  EXPECT_EQ(decode_utf8("\xF0\x9F\x98(").status, Utf8Status::Invalid);
  EXPECT_EQ(decode_utf8("\xF0\x9F\x98(").size, 3);
}

TEST(Utf8, FindsTheFirstBadByteAtAnyOffset) {
  for (size_t size = 0; size < 40; ++size) {
    const std::string text = std::string(size, 'a') + "é\xFF and more after it";
    EXPECT_EQ(ascii_prefix_size(text), size);
    EXPECT_EQ(valid_utf8_prefix_size(text), size + 2);
  }
}

}  // namespace
}  // namespace jird
