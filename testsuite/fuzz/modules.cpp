// The expander, with the checkers, and the loader of interfaces.
#include <cctype>
#include <fstream>

#include "frontend/interface/file.h"
#include "frontend/interface/interface.h"
#include "runtime/ranges.h"
#include "testsuite/fuzz/target.h"
#include "testsuite/fuzz/workbench.h"

namespace jird::fuzz {
namespace {

void expect_round_trip(Workbench& bench, Module& module) {
  // An R7RS program is never imported.
  const std::optional<std::string> content = module.id.empty() ? std::nullopt : bench.save(module);
  if (!content) return;
  const std::optional<std::string> expected = bench.outline(module);
  Module* loaded = bench.load(*content);
  const std::optional<std::string> found = loaded ? bench.outline(*loaded) : std::nullopt;
  expect_same(expected.value_or(""), found.value_or(bench.messages()),
              "a module saves and loads the same");
}

void fuzz_expander(std::string_view text) {
  Workbench& bench = Workbench::next();
  if (Module* module = bench.expand(text)) expect_round_trip(bench, *module);
}

// The input is what a file holds under its checksum and its compression.
void fuzz_interface(std::string_view content) {
  Workbench& bench = Workbench::next();
  Module* loaded = bench.load(content);
  // One that claims to be jird's own would be looked for in the library.
  if (loaded == nullptr || !bench.outline(*loaded) || loaded->is_stdlib) return;
  Module* importer =
      bench.expand(fmt::format("(import :{0}) (export (import: :{0}))", bench.loaded_id()));
  if (importer != nullptr) expect_round_trip(bench, *importer);
}

Words expander_words() {
  Words words;
  for (const std::string_view word :
       split_at(": :- :? :~ := :t :list Maybe x y zap x.y self () [] #() {} 0 -1 1.5 #t #f \"\" k: "
                "#!key #!optional #!rest #!void 'x #'x ,x ,@x #0=(x) #0# #1=(#1#) ##car a#b",
                ' ')) {
    words.emplace_back(word);
  }
  words.insert(words.end(), {"(import (only-in :scheme/base car))", "(export (struct-out x))",
                             "(import (for-syntax ./input))", "(include \"../input.ss\")"});
  // The library exports `%sig` and its like without their mark.
  for (const CoreForm* form : interface::listed_forms()) {
    const bool is_marked = form->name.starts_with('%') && std::isalpha(form->name[1]) != 0;
    words.emplace_back(form->name.substr(is_marked ? 1 : 0));
  }
  return words;
}

}  // namespace

void save_interfaces(const std::filesystem::path& from, const std::filesystem::path& to) {
  for (const std::filesystem::path& source : std::filesystem::directory_iterator(from)) {
    Workbench& bench = Workbench::next();
    Module* module = bench.expand(interface::read_file(source).value() + "\n(export #t)");
    if (const auto content = module != nullptr ? bench.save(*module) : std::nullopt) {
      std::ofstream(to / source.filename()) << *content;
    }
  }
}

const Target kExpander{"expander", fuzz_expander, expander_words, 10};
const Target kInterface{"interface", fuzz_interface, nullptr, 15};

}  // namespace jird::fuzz
