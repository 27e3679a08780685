// Files of every kind and size, and where they are looked for.
#include "testsuite/unit/frontend/fixture.h"

namespace jird {
namespace {

using testing::HasSubstr;
using Input = FrontendTest;

TEST_F(Input, SkipsAByteOrderMarkAndAnInterpreterLine) {
  EXPECT_EQ(load_text("\xEF\xBB\xBF#!/usr/bin/env jird\r\n(import (scheme base))\r\n1"), "");
  EXPECT_THAT(load_text("\xEF\xBB\xBF)"), HasSubstr("main.scm:1:1: error"));
}

TEST_F(Input, RefusesWhatIsNotSource) {
  EXPECT_THAT(load(std::string("1\0", 2)), HasSubstr(":2:2: error: this is not a text file"));
  EXPECT_THAT(load("\"caf\xE9\""), HasSubstr(":2:5: error: this file is not valid UTF-8"));
  EXPECT_THAT(load_text(""), HasSubstr(":1:1: error: a program must start with an import"));
  EXPECT_THAT(load_file("absent.scm"), HasSubstr("absent.scm: No such file"));
  EXPECT_THAT(load_file("stdlib"), HasSubstr("cannot read"));
}

TEST_F(Input, LibrariesAreFoundInOrder) {
  const auto library = [](const std::string& name) {
    return fmt::format(
        "(define-library (a 1) (import (scheme base)) (export {0}) (begin (define {0} 1)))", name);
  };
  write("extra/a/1.scm", library("far"));
  EXPECT_EQ(load("(import (a 1)) far"), "");
  write("a/1.sld", library("near"));
  EXPECT_EQ(load("(import (a 1)) near"), "");
  write("scheme/own.sld", "(define-library (scheme own))");
  EXPECT_THAT(load("(import (scheme own))"), HasSubstr("there is no library (scheme own)"));
  write("b.sld", library("misplaced"));
  EXPECT_THAT(load("(import (b))"), HasSubstr("b.sld does not define the library (b)"));
}

TEST_F(Input, ALibraryFileFindsItsNeighbours) {
  write("a/b.sld", "(define-library (a b) (import (a c)))");
  write("a/c.sld", "(define-library (a c))");
  EXPECT_EQ(load_file("a/b.sld"), "");
  EXPECT_EQ(load_file("stdlib/scheme/base.sld"), "");
}

TEST_F(Input, LongFormsExpand) {
  constexpr size_t kCount = 10'000;
  std::string definitions;
  for (size_t i = 0; i < kCount; ++i) definitions += fmt::format("(define x{} 1)", i);
  EXPECT_EQ(load("(lambda () " + definitions + " 1)"), "");
  EXPECT_EQ(load("(cond " + repeat("(1 2)", kCount) + ")"), "");
  EXPECT_EQ(load("(case 1 " + repeat("((1) 2)", kCount) + ")"), "");
  EXPECT_EQ(load("'(" + repeat("1 ", 100 * kCount) + ")"), "");
  // This would run out of its budget if each step copied the rest.
  EXPECT_EQ(load("(define-syntax m (syntax-rules () ((m) 1) ((m a b ...) (m b ...))))(m " +
                 repeat("1 ", 10 * kCount) + ")"),
            "");
}

TEST_F(Input, NestsUpToTheLimit) {
  constexpr size_t kDepth = ast::kMaxDepth - 10;
  EXPECT_EQ(load(repeat("(let ((x 1)) ", kDepth) + "x" + repeat(")", kDepth)), "");
  EXPECT_THAT(load(repeat("(car ", 30 * kDepth)), HasSubstr("nested more than 100000 levels"));
  EXPECT_THAT(load("(cond " + repeat("(1 2)", 2 * kDepth) + ")"), HasSubstr("nested more than"));
}

TEST_F(Input, AFloodOfErrorsStops) {
  const std::string errors = load(repeat("(set!)\n", 100'000));
  EXPECT_THAT(errors, HasSubstr("there are more, which are not shown"));
  EXPECT_LT(errors.size(), 20'000U);
}

}  // namespace
}  // namespace jird
