// Reads the source files of one compilation.
#pragma once

#include <filesystem>
#include <unordered_map>

#include "frontend/expand/expander.h"

namespace jird {

class Files {
 public:
  Files(Expander& x, const std::filesystem::path& stdlib_dir);

  // These reject a file that cannot be read. `where` names the file, unless it is null.
  std::vector<Syntax*> read(const std::filesystem::path& path, const Syntax* where);
  // Each name is a string, and is relative to the file in which it stands.
  std::vector<Syntax*> include(SyntaxList names, bool fold_case);

 private:
  struct Origin {
    std::filesystem::path canonical_path;
    const SourceFile* includer;
  };

  std::vector<Syntax*> read(const std::filesystem::path& path, Span where, bool fold_case,
                            const SourceFile* includer);
  std::string read_text(const std::filesystem::path& path, Span where);
  void reject_cycle(const Origin& origin, Span where) const;

  Expander& x_;
  std::filesystem::path canonical_stdlib_dir_;
  std::unordered_map<const SourceFile*, Origin> origins_;
};

}  // namespace jird
