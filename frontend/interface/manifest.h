// The first part of an interface's content: what the module was made from.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frontend/interface/bytes.h"
#include "frontend/source.h"

namespace jird::interface {

// Its text points into the content.
struct Manifest {
  struct Dependency {
    bool is_stdlib;
    std::string_view id;
    uint64_t stamp;  // 0 for a built-in module
    // Of one of jird's own.
    std::string_view sources = {};
    // Of one of the user's.
    std::string_view path = {};
    std::string_view shown_path = {};
    std::string_view looked_up_as = {};  // empty if it was named by its file
    bool is_compiled = false;            // so it has no file in the cache
  };
  struct Lookup {
    std::string_view id;
    std::string_view found;
  };

  std::string_view id;
  uint64_t setting = 0;  // a hash of what was known before its source was read
  uint64_t stamp = 0;
  std::string_view sources;
  std::string_view library_id = {};  // if it is an R7RS library
  bool depends_on_platform = false;
  std::vector<Lookup> lookups = {};
  // For one of jird's own, all that it leads to. For one of the user's, what it imports or
  // mentions.
  std::vector<Dependency> dependencies = {};
  size_t import_count = 0;  // those that it imports come first

  void write(ByteWriter& out) const;
  static Manifest read(ByteReader& in);
};

// Describes files for `Manifest::sources`, with paths from `folder` unless that is empty. They were
// read after the time `read_since`.
std::string describe_sources(std::span<const SourceFile* const> files,
                             const std::filesystem::path& folder,
                             std::filesystem::file_time_type read_since);

// Reads only the files whose size and time do not tell.
bool are_sources_unchanged(std::string_view sources, const std::filesystem::path& folder);

struct SourceText {
  std::string path;
  std::string text;
};
// Gives nothing if one has changed.
std::optional<std::vector<SourceText>> read_unchanged_sources(std::string_view sources);

}  // namespace jird::interface
