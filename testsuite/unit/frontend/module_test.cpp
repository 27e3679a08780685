// Gerbil modules in files that are hard to keep in a repository.
#include "testsuite/unit/frontend/fixture.h"

namespace jird {
namespace {

using testing::HasSubstr;

class Modules : public FrontendTest {
 protected:
  Modules() {
    write("stdlib/gerbil/core.ss", "prelude: :jird/gerbil (export (import: :jird/gerbil))");
  }

  std::vector<std::string> user_ids() {
    std::vector<std::string> ids;
    for (const Module* module : session_.value().frontend.modules()) {
      if (!module->is_stdlib) ids.push_back(module->id);
    }
    return ids;
  }
};

TEST_F(Modules, FilesMayHaveAnyLineEndingAndPath) {
  write("mon café/gerbil.pkg", "\xEF\xBB\xBF; a comment (\r\n(package: déjà\r\n)\r\n)");
  write("mon café/la crème.ss", "\xEF\xBB\xBF(export sucre)\r\n(def sucre 1)\r\n");
  write("mon café/thé.ss", "\xEF\xBB\xBF#lang :gerbil/core\r\n(export lait)\r\n(def lait 1)\r\n");
  write("mon café/main.ss",
        "#!/usr/bin/env gxi\r\n(import \"la crème\" :déjà/thé)\r\n(cons sucre lait)\r\n");
  EXPECT_EQ(load_file("mon café/main.ss"), "");
  EXPECT_THAT(user_ids(), testing::ElementsAre("déjà/la crème", "déjà/thé", "déjà/main"));
}

TEST_F(Modules, ALinkToAFileIsTheSameModule) {
  write("real/a.ss", "(export a) (def a 1)");
  std::filesystem::create_directory_symlink("real", folder_.path() / "link");
  write("main.ss", R"((import "real/a" "link/a" ./link/../real/a :link/a) a)");
  EXPECT_EQ(load_file("main.ss"), "");
  EXPECT_THAT(user_ids(), testing::ElementsAre("a", "main"));
}

TEST_F(Modules, TwoFilesMayHaveOneId) {
  write("x/util.ss", "(export x) (def x 1)");
  write("y/util.ss", "(export y) (def y 2)");
  write("main.ss", R"((import "x/util" "y/util") (cons x y))");
  EXPECT_EQ(load_file("main.ss"), "");
}

TEST_F(Modules, APackageCannotHideTheLibrary) {
  write("stdlib/std/sort.ss", "(import :std/util) (export (import: :std/util))");
  write("stdlib/std/util.ss", "(export real) (def real 1)");
  write("gerbil.pkg", "(package: mine)");
  write("std/sort.ss", "(export own) (def own 1)");
  write("extra/std/util.ss", "");
  write("main.ss", "(import :std/sort :mine/std/sort) (cons real own)");
  EXPECT_EQ(load_file("main.ss"), "");
}

TEST_F(Modules, RefusesFaultyHeadersAndPackages) {
  write("main.ss", "prelude:");
  EXPECT_THAT(load_file("main.ss"), HasSubstr("main.ss:1:1: error: `prelude:` needs a value"));
  write("main.ss", "prelude: :absent");
  EXPECT_THAT(load_file("main.ss"), HasSubstr("main.ss:1:10: error: there is no module :absent"));
  write("main.ss", "");
  write("gerbil.pkg", "");
  EXPECT_EQ(load_file("main.ss"), "");
  write("gerbil.pkg", "(package: a");
  EXPECT_THAT(load_file("main.ss"), HasSubstr("gerbil.pkg:1:1: error: this parenthesis"));
  write("gerbil.pkg", "(package:)");
  EXPECT_THAT(load_file("main.ss"), HasSubstr("gerbil.pkg:1:1: error: expected a property list"));
}

TEST_F(Modules, ManyModulesLoad) {
  constexpr size_t kCount = 2000;
  write("m0.ss", "(export v0) (def v0 0)");
  for (size_t i = 1; i <= kCount; ++i) {
    write(fmt::format("m{}.ss", i),
          fmt::format("(import ./m{0}) (export #t) (def v{1} v{0})", i - 1, i));
  }
  EXPECT_EQ(load_file(fmt::format("m{}.ss", kCount)), "");
  EXPECT_EQ(program_.value().top_level.size(), kCount + 1);
}

TEST_F(Modules, EndlessSetsStop) {
  write("main.ss", "(defrule (again) (begin: (again))) (import (again))");
  EXPECT_THAT(load_file("main.ss"), HasSubstr("the expansion of `again` does not end"));
  write("main.ss", "(defrule (again) (module m (again))) (again)");
  EXPECT_THAT(load_file("main.ss"), HasSubstr("error: "));
  write("main.ss", "(defrule (again) (begin (import) (again))) (again)");
  EXPECT_THAT(load_file("main.ss"), HasSubstr("the expansion of `again` does not end"));
}

}  // namespace
}  // namespace jird
