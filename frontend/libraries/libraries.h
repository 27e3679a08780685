// The modules of a compilation, each expanded once. The rest of this folder:
//
//   load_path     from ids to files       gerbil_module   the header and body of a .ss file
//   module_names  :a/b, ./b, (a b)        define_library  the declarations of an R7RS library
//   imports       import sets             exports         Gerbil's export sets
//   forms         `import`, `module`      unbound         ##x, module#name, forward references
//   loading       restores or expands     gambit_interface  a .ssi file and its Gambit code
//   compiled_modules  what gxc has made of a source
#pragma once

#include <deque>
#include <filesystem>
#include <map>

#include "frontend/interface/interfaces.h"
#include "frontend/libraries/load_path.h"
#include "frontend/libraries/module_names.h"

namespace jird {

// Whatever loads rejects a module that is missing or faulty. `where` names it, or is null.
class Libraries {
 public:
  Libraries(Expander& x, const SearchPath& search_path);

  Files& files() { return files_; }
  LoadPath& load_path() { return load_path_; }
  Interfaces& interfaces() { return interfaces_; }

  // For work that no source asked for.
  [[nodiscard]] const Syntax* nowhere() const { return nowhere_; }

  // Makes a `define-library` form of the main file known, and returns its name.
  Syntax* declare(Syntax* definition);
  [[nodiscard]] bool is_declared(std::string_view id) const { return declared_.contains(id); }

  // These two search as the current module does.
  Module& load(const LibraryName& name, const Syntax* where);
  bool exists(const std::string& id);
  Module& load_id(std::string_view id, const Syntax* where);
  // One of jird's own, as in "jird/lists", for a form that expands into uses of it.
  Module& load_internal(std::string_view id, const Syntax* where);
  // A source or a compiled module. If it was compiled, `name` may be its place in a library folder.
  Module& load_file(const std::filesystem::path& path, const Syntax* where,
                    const std::string& name = {});
  // If the current module is expanded from a compiled one: what it imported by this spelling.
  Module* load_as_before(const std::string& spelling, const Syntax* where);
  // The file that the user named, which is always read from its source.
  Module& load_main(const std::filesystem::path& path);
  // The canonical path that `id` stands for in the file `importer`, or an empty one.
  std::filesystem::path find(std::string_view id, const std::filesystem::path& importer);

  // A module that has no file of its own.
  Module& new_module() {
    x_.store.keep_scratch();
    return entries_.emplace_back().module;
  }
  // The next import of its file reads that again.
  void forget(const Module& module);
  // Does so for each module that had an error.
  void forget_faulty();

  // Those that loaded, each after its imports.
  [[nodiscard]] const std::vector<Module*>& modules() const { return loaded_; }
  // Those that have loaded or are loading, nested ones too, latest first.
  std::vector<Module*> modules_with_id(std::string_view id);
  // Its file, as messages show it.
  [[nodiscard]] std::filesystem::path shown_path(const Module& module) const;

 private:
  struct Entry {
    enum class State : uint8_t { Declared, Loading, Loaded, Failed };

    Module module;
    std::filesystem::path shown_path = {};
    Syntax* definition = nullptr;                          // of a library in the main file
    std::shared_ptr<const CompiledModule> installed = {};  // if an import led there
    std::string compiled_name = {};                        // where a compiled module found it
    State state = State::Declared;
    bool is_main = false;
    bool has_errors = false;  // in it, or in what it imports
    bool is_for_target = false;
    Entry* twin = nullptr;  // the same source, for the other of the target and this machine
  };
  struct Import {
    Entry* entry;
    const Syntax* name;
  };

  void add_built_in(const LibraryName& name, const CoreFormList& forms);
  Entry& entry_for(const std::filesystem::path& path, const Syntax* where);
  Entry& entry_for_compiled(const std::filesystem::path& file, const Syntax* where);
  [[nodiscard]] std::filesystem::path importer() const;
  Entry& for_current_platform(Entry& entry);
  Module& load(Entry& wanted, const LibraryName* name, const Syntax* where);
  void fill(Entry& entry, const LibraryName* name, const Syntax* where);
  void expand_file(Entry& entry, const LibraryName* name, const Syntax* where);
  [[noreturn]] void reject_missing(const LibraryName& name, const Syntax* where);
  [[noreturn]] void reject_cycle(const Entry& entry, const Syntax* where);

  Expander& x_;
  Files files_;
  LoadPath load_path_;
  Interfaces interfaces_;
  const Syntax* nowhere_;
  std::deque<Entry> entries_;
  std::map<std::string, Entry*, std::less<>> declared_;  // the built-in ones too
  std::map<std::string, Entry*, std::less<>> stdlib_by_id_;
  std::map<std::filesystem::path, Entry*> by_path_;
  std::vector<Module*> loaded_;
  std::vector<Entry*> faulty_;
  std::vector<Import> loading_;
};

}  // namespace jird
