// Finds libraries, and expands each once.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "frontend/expand/expander.h"
#include "frontend/frontend.h"
#include "frontend/libraries/files.h"

namespace jird {

class Libraries {
 public:
  Libraries(Expander& x, SearchPath search_path);

  void add_library_dir(const std::filesystem::path& folder);
  Files& files() { return files_; }

  // Makes a `define-library` form of the main file known, and returns its name.
  Syntax* declare(Syntax* definition);
  // These take the name of a library. `load` rejects one that is missing or faulty.
  Module& load(Syntax* name);
  bool exists(Syntax* name);
  // One of jird's own, as in "jird/lists", for a form that expands into uses of it.
  Module& load_internal(std::string_view id, const Syntax* where);

  // For suggestions.
  [[nodiscard]] std::vector<const Module*> user_modules() const;
  std::optional<std::string> standard_library_exporting(const Name* name);

 private:
  struct LibraryName {
    std::string id;     // "scheme/base"
    std::string shown;  // "(scheme base)"

    [[nodiscard]] bool is_internal() const { return id.starts_with("jird/"); }
    [[nodiscard]] bool is_reserved() const { return is_internal() || id.starts_with("scheme/"); }
  };
  struct Library {
    enum class State : uint8_t { Declared, Loading, Loaded, Failed };

    Module module;
    Syntax* definition = nullptr;
    State state = State::Declared;
  };
  struct Import {
    const Library* library;
    const Syntax* name;
  };

  void add_built_in_library(const LibraryName& name, const CoreFormList& forms);
  Module& load(const LibraryName& name, const Syntax* where);
  LibraryName parse_name(Syntax* name);
  LibraryName name_of_definition(Syntax* definition);
  [[nodiscard]] bool may_import(const LibraryName& name, const Syntax* where) const;
  [[nodiscard]] std::vector<std::filesystem::path> folders_for(const LibraryName& name) const;
  [[nodiscard]] std::optional<std::filesystem::path> find_file(const LibraryName& name) const;
  Syntax* read_definition(const LibraryName& name, const Syntax* where);
  void expand(Library& library, const LibraryName& name, const Syntax* where);
  [[noreturn]] void reject_cycle(const Library& library, const Syntax* where);
  void index_standard_exports();

  Expander& x_;
  SearchPath search_path_;
  Files files_;
  std::map<std::string, Library> libraries_;  // by id
  std::vector<Import> loading_;
  std::optional<std::unordered_map<const Name*, std::string>> standard_exports_;
};

}  // namespace jird
