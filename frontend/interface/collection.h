// The interfaces of a compilation, by their modules.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "frontend/interface/store.h"

namespace jird::interface {

class Collection {
 public:
  Collection(Expander& x, const SearchPath& search_path);

  // Fills in an empty module from an interface that was loaded.
  void install(Module& module, std::unique_ptr<Interface> given);
  Interface& add_expanded(Module& module, std::unique_ptr<Interface> given);

  // A module that was not saved gets one now: a built-in one, a program, or one that had warnings.
  Interface& interface_of(Module& module);
  [[nodiscard]] const Interface& at(const Module& module) const { return *interfaces_.at(&module); }
  [[nodiscard]] bool is_restored(const Module& module) const;
  // Null if there is none.
  [[nodiscard]] Module* find_version(std::string_view path, uint64_t stamp) const;

  // Gives it, and what it depends on, their bytes. Throws `Unsaveable`.
  void encode(Interface& interface);
  // If its file has gone, this expands it again, and the positions in it come out as before.
  Interface& dependency(Interface& owner, size_t index);

  Store store;

 private:
  Expander& x_;
  Catalog catalog_;
  std::unordered_map<const Module*, std::unique_ptr<Interface>> interfaces_;
  std::map<std::pair<std::string, uint64_t>, Module*> by_version_;  // by path and stamp
};

// Whether `gxc` or a build script is compiling it.
bool is_being_built(Expander& x, const Module& module);
// What an executable calls the module. A library inside a program's file has no path.
std::string embedded_name(std::string_view path, std::string_view id);

}  // namespace jird::interface
