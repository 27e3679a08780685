// Reads the source files of one compilation.
#pragma once

#include <filesystem>
#include <unordered_map>

#include "frontend/expand/expander.h"
#include "frontend/libraries/inputs.h"
#include "runtime/io/dialect.h"

namespace jird {

std::filesystem::path canonical_or_same(const std::filesystem::path& path);

struct FileForms {
  const SourceFile* file;
  std::vector<Syntax*> forms;
};

// Whatever reads rejects a file that cannot be read. `where` names the file.
class Files {
 public:
  Files(Expander& x, const std::filesystem::path& stdlib_dir);

  FileForms read(const std::filesystem::path& path, Dialect dialect, Span where);
  // Gerbil's syntax. The text behind the first list is not looked at.
  FileForms read_first_datum(const std::filesystem::path& path);
  std::string read_text(const std::filesystem::path& path, Span where);
  // Each name is a string, and is relative to the file in which it stands.
  std::vector<Syntax*> include(SyntaxList names, bool fold_case);
  // The path that a string stands for, by the same rule.
  std::filesystem::path parse_path(Syntax* name);

  [[nodiscard]] bool is_stdlib(const std::filesystem::path& canonical_path) const;

  // Of the module that is being expanded.
  Inputs inputs;

 private:
  struct Origin {
    std::filesystem::path canonical_path;
    const SourceFile* includer;
  };

  FileForms parse(const SourceFile& file, bool fold_case, Dialect dialect);
  const SourceFile& add(const std::filesystem::path& path, Span where, const SourceFile* includer);
  void reject_cycle(const Origin& origin, Span where) const;

  Expander& x_;
  std::filesystem::path canonical_stdlib_dir_;
  std::unordered_map<const SourceFile*, Origin> origins_;
};

}  // namespace jird
