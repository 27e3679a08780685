// An interface that may be wrong is made again.
#include <chrono>
#include <random>
#include <thread>

#include "frontend/interface/file.h"
#include "testsuite/unit/interface/fixture.h"

namespace jird {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// The program imports (top), which imports (leaf), and (aside).
class Staleness : public InterfaceTest {
 protected:
  Staleness() {
    write("part.scm", "(define included 'old)");
    write_leaf("extra/leaf", "old");
    write_library("top", "(leaf)", "top", R"((include "part.scm")
      (define top (cond-expand ((library (optional)) 'with) (else (cons included (swap (leaf)))))))");
    write_library("aside", "", "", "(second '(1 2))");
    write("main.scm", "(import (scheme base) (top) (aside)) (car top)");
    round_trip();
  }

  void write_leaf(const std::string& name, const std::string& word) {
    write_library(name, "", "leaf", "(define-syntax leaf (syntax-rules () ((_) '(" + word + "))))");
  }

  void expect_rebuilt(const Ids& ids) {
    EXPECT_EQ(compile_and_compare().expanded, ids);
    EXPECT_EQ(compile_and_compare().expanded, Ids());
  }

  void edit(const std::string& name, std::string_view old, std::string_view replacement) {
    std::string text = interface::read_file(path(name)).value();
    write_whole_file(path(name), text.replace(text.find(old), old.size(), replacement));
  }

  [[nodiscard]] std::vector<fs::path> interface_files() const {
    std::vector<fs::path> files;
    for (const char* folder : {"modules", "cache"}) {
      for (const auto& entry : fs::recursive_directory_iterator(path(folder))) {
        if (entry.is_regular_file()) files.push_back(entry);
      }
    }
    return files;
  }
};

TEST_F(Staleness, AnEditToASource) {
  edit("top.sld", "(cons included", "(eq? included");
  expect_rebuilt({"top"});
}

TEST_F(Staleness, AnEditThatKeepsSizeAndTime) {
  const auto time = fs::last_write_time(path("part.scm"));
  edit("part.scm", "old", "new");
  fs::last_write_time(path("part.scm"), time);
  expect_rebuilt({"top"});
}

TEST_F(Staleness, AnEditToADependency) {
  write_leaf("extra/leaf", "new");
  expect_rebuilt({"leaf", "top"});
}

TEST_F(Staleness, AnEditToTheStandardLibrary) {
  edit("stdlib/jird/pairs.sld", "(cdr x) (car x)", "(car x) (cdr x)");
  expect_rebuilt({"jird/pairs", "scheme/base", "leaf", "top", "aside"});
}

TEST_F(Staleness, AModuleThatNowComesFirstOnThePath) {
  write_leaf("leaf", "nearer");
  expect_rebuilt({"leaf", "top"});
}

TEST_F(Staleness, AModuleThatNowExists) {
  write_library("optional", "", "", "");
  expect_rebuilt({"top"});
}

TEST_F(Staleness, ALibraryThatTheProgramNowDefines) {
  write("main.scm", R"((define-library (leaf) (import (scheme base)) (export leaf)
                         (begin (define (leaf) '(inline))))
                       (import (scheme base) (top)) (car top))");
  EXPECT_THAT(compile_and_compare().text, HasSubstr("inline"));
}

TEST_F(Staleness, ADependencyThatIsGoneOrCircular) {
  fs::remove(path("extra/leaf.sld"));
  EXPECT_THAT(compile_and_compare().text, HasSubstr("there is no library (leaf)"));
  write_library("leaf", "(top)", "", "");
  EXPECT_THAT(compile_and_compare().text, HasSubstr("import each other"));
}

TEST_F(Staleness, APackageFile) {
  main_ = "main.ss";
  write("pkg/low.ss", "(export x) (def x 1)");
  write("high.ss", R"((import "pkg/low") (export y) (def y x))");
  write("main.ss", R"((import "high") (car y))");
  round_trip();
  write("pkg/gerbil.pkg", "(package: one)\nignored");
  expect_rebuilt({"one/low", "high"});
  write("pkg/gerbil.pkg", "(package: one namespace: other)");
  expect_rebuilt({"one/low", "high"});
}

TEST_F(Staleness, ACopiedLibraryStaysValid) {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
  fs::last_write_time(path("stdlib/jird/pairs.sld"), long_ago);
  fs::remove_all(path("modules"));
  compile();
  fs::rename(path("stdlib"), path("original"));
  fs::copy(path("original"), path("stdlib"), fs::copy_options::recursive);
  expect_rebuilt({});
}

TEST_F(Staleness, DamagedAndTruncatedFiles) {
  std::mt19937 random(1);
  const std::string expected = compile(false).text;
  for (const fs::path& file : interface_files()) {
    const std::string sound = interface::read_file(file).value();
    for (int round = 0; round < 12; ++round) {
      std::string bytes = sound;
      const size_t place = round < 2 ? 0 : random() % bytes.size();
      if (round % 2 == 0) {
        bytes.resize(place);
      } else {
        bytes[place] = static_cast<char>(bytes[place] ^ 1 << random() % 8);
      }
      write_whole_file(file, bytes);
      const Outcome outcome = compile();
      ASSERT_EQ(outcome.text, expected) << file << " at " << place;
      ASSERT_NE(outcome.expanded, Ids()) << file << " at " << place;
      ASSERT_TRUE(interface::unpack(interface::read_file(file).value()));
    }
  }
}

TEST_F(Staleness, AFileInThePlaceOfAnother) {
  fs::copy(path("modules/jird/sizes.ji"), path("modules/jird/pairs.ji"),
           fs::copy_options::overwrite_existing);
  expect_rebuilt({"jird/pairs"});
}

TEST_F(Staleness, AFolderThatCannotBeWritten) {
  for (const char* folder : {"modules", "cache"}) {
    fs::remove_all(path(folder));
    write(folder, "a file");
  }
  EXPECT_EQ(compile_and_compare().restored, Ids());
}

TEST_F(Staleness, ConcurrentWriters) {
  const std::string expected = compile(false).text;
  const size_t file_count = interface_files().size();
  for (int round = 0; round < 5; ++round) {
    for (const fs::path& file : interface_files()) fs::remove(file);
    std::vector<std::jthread> writers;
    writers.reserve(4);
    for (int i = 0; i < 4; ++i) writers.emplace_back([&] { EXPECT_EQ(compile().text, expected); });
  }
  EXPECT_EQ(interface_files().size(), file_count);
  expect_rebuilt({});
}

}  // namespace
}  // namespace jird
