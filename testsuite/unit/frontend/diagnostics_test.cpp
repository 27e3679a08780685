#include "testsuite/unit/frontend/fixture.h"

namespace jird {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr SourceError<int> kFault{"fault", "fault {}"};
constexpr Warning<> kDoubt{"doubt", "doubt"};

// Reports on the word "here" in `text`.
std::string render(const std::string& text, bool colour = false) {
  SourceMap sources;
  sources.add("other.scm", "(other)", false);
  const uint32_t begin = sources.add("a.scm", text, false).first_offset + text.find("here");
  Diagnostics diagnostics(sources);
  diagnostics.report(kFault, {begin, begin + 4}, 7);
  return diagnostics.render(colour);
}

TEST(Diagnostics, ShowsTheLineAndACaret) {
  EXPECT_EQ(render("one\r\n(a here)\r\nthree"),
            "a.scm:2:4: error: fault 7\n"
            "    2 | (a here)\n"
            "      |    ^~~~\n");
}

TEST(Diagnostics, CountsCharactersButAlignsByColumns) {
  EXPECT_EQ(render("\té漢 here"),
            "a.scm:1:5: error: fault 7\n"
            "    1 |     é漢 here\n"
            "      |         ^~~~\n");
}

TEST(Diagnostics, ShowsOnlyPartOfAWideLine) {
  const std::string text = render(repeat("x", 5000) + "here" + repeat("y", 5000));
  EXPECT_THAT(text, StartsWith("a.scm:1:5001: "));
  EXPECT_THAT(text, HasSubstr("| ..." + repeat("x", 40) + "here" + repeat("y", 76) + "...\n"));
  EXPECT_THAT(text, EndsWith("| " + repeat(" ", 43) + "^~~~\n"));
}

TEST(Diagnostics, OnlyColourSendsEscapes) {
  EXPECT_EQ(render("\033[2J here").find('\033'), std::string::npos);
  EXPECT_THAT(render("here", true), HasSubstr("\033[1;31merror:"));
}

TEST(Diagnostics, CountsBySeverity) {
  const SourceMap sources;
  Diagnostics diagnostics(sources);
  diagnostics.report(kDoubt, {}).note("why");
  EXPECT_EQ(diagnostics.error_count(), 0U);
  EXPECT_EQ(diagnostics.warning_count(), 1U);
  EXPECT_EQ(diagnostics.render(false), "jird: warning: doubt\njird: note: why\n");
}

TEST(DeepStack, PassesOnResultsAndExceptions) {
  EXPECT_EQ(run_on_deep_stack([] { return 3; }), 3);
  EXPECT_THROW(run_on_deep_stack([]() -> int { throw std::runtime_error("x"); }),
               std::runtime_error);
}

}  // namespace
}  // namespace jird
