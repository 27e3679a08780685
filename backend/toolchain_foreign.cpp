// The user's own C, and options for clang.
#include <array>
#include <cctype>

#include "backend/files.h"
#include "backend/toolchain.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

// A backslash, or any of `quotes`, keeps spaces in a word. No shell is involved.
Words split_words(std::string_view text, std::string_view quotes) {
  Words words(1);
  char quote = '\0';
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && quote != '\'' && i + 1 < text.size()) {
      if (text[++i] != '\n') words.back() += text[i];
    } else if (quote == '\0' ? quotes.find(c) != std::string_view::npos : c == quote) {
      quote = quote == '\0' ? c : '\0';
    } else if (quote == '\0' && std::isspace(static_cast<unsigned char>(c)) != 0) {
      words.emplace_back();
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

Words split_options(std::string_view options) { return split_words(options, "\"'"); }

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
  const Words words = split_options(options);
  link_flags_.insert(link_flags_.end(), words.begin(), words.end());
  Words files = words;
  for (auto folder = words.begin(); folder != words.end(); ++folder) {
    if (!folder->starts_with("-L")) continue;
    const fs::path path =
        *folder == "-L" && folder + 1 != words.end() ? folder[1] : folder->substr(2);
    for (const std::string& word : words) {
      if (word.starts_with("-l")) files.push_back(path / ("lib" + word.substr(2) + ".a"));
    }
    // So that a shared library is found when the program runs too.
    link_flags_.insert(link_flags_.end(),
                       {"-Xlinker", "-rpath", "-Xlinker", fs::absolute(path.empty() ? "." : path)});
  }
  linked_stamps_ += stamps_of(files);
}

void Toolchain::add_foreign_code(const ForeignCode& code, const std::string& more_options,
                                 const fs::path& object_dir, const fs::path& scratch_dir) {
  Words arguments = foreign_flags(code, include_dir_);
  const Words options = split_options(code.cc_options + ' ' + more_options);
  arguments.insert(arguments.end(), options.begin(), options.end());
  const std::string key = digest(Words{identity_, digest(arguments), code.text,
                                       options.empty() ? "" : fs::current_path().string()});

  // The object's name depends on the headers too, which the latest compilation has listed.
  const fs::path headers = object_dir / (key + ".d");
  const auto object = [&] {
    const std::string stamps = stamps_of(split_words(read_whole_file(headers), ""));
    return object_dir / (digest(key + stamps) + ".o");
  };
  if (!mark_used(headers) || !mark_used(object())) {
    const fs::path stem = scratch_dir / "foreign";
    const auto [source, listed, unfinished] =
        std::array{stem.string() + ".c", stem.string() + ".d", stem.string() + ".o"};
    write_whole_file(source, code.text);
    arguments.insert(arguments.end(),
                     {"-MD", "-MF", listed, "-MT", "-", "-c", "-x", "c", source, "-o", unfinished});
    arguments.insert(arguments.begin(), clang_);
    run_compiler(arguments, "to compile the C of " + code.file);
    fs::remove(source);
    fs::rename(listed, headers);
    fs::rename(unfinished, object());
  }
  link_flags_.push_back(object());
  add_link_options(code.ld_options);
}

}  // namespace jird
