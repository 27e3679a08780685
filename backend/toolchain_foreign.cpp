// The user's own C, and options for clang.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "backend/cache_entry.h"
#include "backend/files.h"
#include "backend/toolchain.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

std::string stamps_of(const Words& files) {
  std::string stamps;
  std::error_code ignored;
  for (const std::string& file : files) {
    if (fs::is_regular_file(file, ignored)) stamps += stamp(file) + '\n';
  }
  return stamps;
}

Words foreign_flags(const ForeignCode& code, const fs::path& include_dir) {
  Words flags{"-O2", "-fPIC", "-fno-semantic-interposition", "-fno-plt", "-ffunction-sections",
              "-fno-strict-aliasing", "-fwrapv", "-fno-math-errno", "-w",
              // Gambit's types have no `const`, so a function's type seldom fits exactly.
              "-Wno-incompatible-pointer-types", "-Wno-incompatible-function-pointer-types",
              // Columns, and the text that is quoted, would be those of the generated C.
              "-fno-show-column", "-fno-caret-diagnostics", "-fno-crash-diagnostics", "-I",
              include_dir, "-idirafter", include_dir / "runtime/abi"};
  if (fs::path(code.file).has_parent_path())
    flags.insert(flags.end(), {"-iquote", fs::path(code.file).parent_path()});
  return flags;
}

}  // namespace

void Toolchain::add_link_options(const std::string& options) {
  Words words = split_words(options);
  // Several modules may name one object, whose definitions must not be linked twice.
  std::erase_if(words, [&](const std::string& word) {
    return (word.ends_with(".o") || word.ends_with(".c")) &&
           std::ranges::count(link_flags_, word) != 0;
  });
  link_flags_.insert(link_flags_.end(), words.begin(), words.end());
  Words files = words;
  for (auto folder = words.begin(); folder != words.end(); ++folder) {
    if (!folder->starts_with("-L")) continue;
    const fs::path path =
        *folder == "-L" && folder + 1 != words.end() ? folder[1] : folder->substr(2);
    for (const std::string& word : words) {
      if (word.starts_with("-l")) files.push_back(path / ("lib" + word.substr(2) + ".a"));
    }
    if (!options_.target.empty() || target_.is_static) continue;
    // So that a shared library is found when the program runs too.
    link_flags_.insert(link_flags_.end(),
                       {"-Xlinker", "-rpath", "-Xlinker", fs::absolute(path.empty() ? "." : path)});
  }
  linked_stamps_ += stamps_of(files);
}

void Toolchain::add_foreign_code(const ForeignCode& code, const std::string& more_options,
                                 const fs::path& object_dir, const fs::path& scratch_dir) {
  Words arguments = foreign_flags(code, include_dir_);
  const Words options = split_words(code.cc_options + ' ' + more_options);
  arguments.insert(arguments.end(), options.begin(), options.end());
  const std::string key = digest(Words{identity_, digest(arguments), code.text,
                                       options.empty() ? "" : fs::current_path().string()});

  // The object's name depends on the headers too, which the latest compilation has listed.
  const auto entry_for = [&](std::string_view headers) {
    return object_dir / (digest(key + stamps_of(split_words(headers, ""))) + ".o");
  };
  const fs::path listing = object_dir / (key + ".d");
  const std::string stem = scratch_dir / ("foreign-" + std::to_string(foreign_objects_.size()));
  const std::string object = foreign_objects_.emplace_back(stem + ".o");
  std::optional<std::string> headers = load_entry(listing);
  if (const auto bytes = headers ? load_entry(entry_for(*headers)) : std::nullopt) {
    write_whole_file(object, *bytes);
  } else {
    const std::string source = stem + ".c";
    write_whole_file(source, code.text);
    arguments.insert(arguments.end(), {"-MD", "-MF", stem + ".d", "-MT", "-", "-c", "-x", "c",
                                       source, "-o", object});
    arguments.insert(arguments.begin(), target_.c_compiler.begin(), target_.c_compiler.end());
    run_compiler(arguments, "to compile the C of " + code.file);
    fs::remove(source);
    headers = read_whole_file(stem + ".d");
    store_entry(listing, *headers);
    store_entry(entry_for(*headers), read_whole_file(object));
  }
  linked_stamps_ += entry_for(*headers).filename();
  add_link_options(code.ld_options);
}

}  // namespace jird
