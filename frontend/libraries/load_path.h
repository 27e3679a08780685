// Which file a module id stands for, and which id a file has.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "frontend/frontend.h"
#include "frontend/libraries/files.h"

namespace jird {

// What a gerbil.pkg says.
struct Package {
  std::filesystem::path root;
  const SourceFile* file = nullptr;
  std::string prefix = {};  // "a/b/", or empty
  Syntax* prelude = nullptr;
  Syntax* name_space = nullptr;
};

// Only jird's own code may import these.
bool is_internal_id(std::string_view id);
// Only jird's own library may define these.
bool is_reserved_id(std::string_view id);

// An `importer` is the canonical path of a file, or is empty. Whatever reads a gerbil.pkg rejects a
// faulty one.
class LoadPath {
 public:
  LoadPath(Expander& x, Files& files, const SearchPath& search_path);

  void add_first(const std::filesystem::path& folder);
  void add_last(const std::filesystem::path& folder) { folders_.push_back(folder); }
  [[nodiscard]] const std::filesystem::path& stdlib_dir() const { return stdlib_dir_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& user_folders() const { return folders_; }
  void set_user_folders(std::vector<std::filesystem::path> folders) {
    folders_ = std::move(folders);
  }

  // For a build: these come before every folder.
  void add_name(std::string id, std::filesystem::path file) {
    names_[std::move(id)] = std::move(file);
  }
  void add_root(Package root) { root_ = std::move(root); }

  // In the order of the search.
  std::vector<std::filesystem::path> folders_for(std::string_view id,
                                                 const std::filesystem::path& importer);
  // A source or a compiled module. Empty if there is none.
  std::filesystem::path find(std::string_view id, const std::filesystem::path& importer);

  // These take a canonical path. The package is that of the nearest gerbil.pkg, or null.
  const Package* package_of(const std::filesystem::path& file);
  std::string id_of(const std::filesystem::path& file);
  // The same, unless the file has a `package:` header.
  std::string declared_id(const std::filesystem::path& file);
  // Gives a file the package that a compiled module had, or its own again if that is null.
  void assume_package(const std::filesystem::path& file, const CompiledModule* stored);

 private:
  const Package* package_in(const std::filesystem::path& folder);
  Package read_package(const std::filesystem::path& folder);

  Expander& x_;
  Files& files_;
  std::filesystem::path stdlib_dir_;
  std::vector<std::filesystem::path> folders_;
  std::map<std::filesystem::path, Package> packages_;                // by canonical root
  std::map<std::filesystem::path, std::optional<Package>> assumed_;  // by file
  std::map<std::string, std::filesystem::path, std::less<>> names_;
  std::optional<Package> root_;
};

// The file that is `stem` with the extension of a module, or an empty path.
std::filesystem::path find_source(const std::filesystem::path& stem);
// The same in a folder that holds no products of Gerbil's, so that a .ssi file there is a source
// too.
std::filesystem::path find_among_sources(const std::filesystem::path& stem);

// The text of a symbol or a string that names a package or a namespace. Empty for #f.
std::string parse_prefix(Expander& x, Syntax* syntax);

}  // namespace jird
