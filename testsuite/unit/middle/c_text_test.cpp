#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>

#include "backend/c/text.h"
#include "frontend/c_string.h"

namespace jird::c {
namespace {

// Mostly of the characters that escapes are made of, so that two texts may well collide.
std::string random_text(std::mt19937& random) {
  constexpr std::string_view kAwkward = "Z_-5af2d07\"\\?/\n";
  std::string text(random() % 6, ' ');
  for (char& c : text)
    c = random() % 8 == 0 ? static_cast<char>(random()) : kAwkward[random() % kAwkward.size()];
  return text;
}

// As C reads a literal whose escapes are octal.
std::string read_literal(const std::string& literal) {
  std::string text;
  for (size_t i = 1; i + 1 < literal.size(); ++i) {
    if (literal[i] != '\\') {
      text += literal[i];
      continue;
    }
    size_t digits = 0;
    text += static_cast<char>(std::stoi(literal.substr(i + 1, 3), &digits, 8));
    i += digits;
  }
  return text;
}

TEST(CText, IdentifiersStayReadable) {
  EXPECT_EQ(identifier("vector-map2"), "vector_map2");
  EXPECT_EQ(identifier("null?"), "nullZ3f");
}

TEST(CText, DifferentTextsGiveDifferentIdentifiers) {
  std::mt19937 random(1);
  std::map<std::string, std::string> texts;
  for (int round = 0; round < 30'000; ++round) {
    const std::string text = std::string(round % 4 == 0 ? 78 : 0, 'a') + random_text(random);
    const std::string name = identifier(text);
    ASSERT_TRUE(std::ranges::all_of(name, [](uint8_t c) { return std::isalnum(c) || c == '_'; }));
    ASSERT_EQ(texts.try_emplace(name, text).first->second, text) << name;
  }
}

TEST(CText, IdentifiersAreShortWhateverTheText) {
  EXPECT_LT(identifier(std::string(100'000, '?')).size(), 300U);
}

TEST(CText, LiteralsReadBackAndCannotEndEarly) {
  std::mt19937 random(2);
  for (int round = 0; round < 3000; ++round) {
    const std::string text = random_text(random);
    const std::string literal = c_string_literal(text);
    ASSERT_EQ(read_literal(literal), text);
    // Printable, with no quote inside and no question mark to start a trigraph.
    ASSERT_THAT(literal, testing::MatchesRegex("\"[ !#->@-~]*\""));
  }
}

}  // namespace
}  // namespace jird::c
