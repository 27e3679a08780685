// The folders of interface files. It hands out only files whose sources are unchanged, along with
// those of all that they depend on, and it expands nothing to find that out.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "frontend/frontend.h"
#include "frontend/interface/interface.h"

namespace jird::interface {

// A file as it was read.
struct StoredInterface {
  std::unique_ptr<Interface> interface;  // null if there is no usable file
  std::vector<SourceText> sources = {};  // of one of the user's modules
};

class Store {
 public:
  Store(Expander& x, const SearchPath& search_path);

  StoredInterface take_stdlib(std::string_view id);
  StoredInterface take_user(const std::filesystem::path& path, std::string_view shown_path);

  [[nodiscard]] bool has_folder_for(const Module& module) const;
  void write(const Interface& interface);

  bool is_current(const Manifest::Dependency& dependency);
  // Its stamp is known to be current, since it is in use.
  void trust(const Interface& interface);
  [[nodiscard]] const std::filesystem::path& stdlib_dir() const { return stdlib_dir_; }

 private:
  using Files = std::map<std::filesystem::path, StoredInterface>;

  [[nodiscard]] std::filesystem::path stdlib_file(std::string_view id) const;
  [[nodiscard]] std::filesystem::path user_file(std::string_view path,
                                                std::string_view shown_path) const;
  Files::iterator open_stdlib(std::string_view id);
  Files::iterator open_user(std::string_view path, std::string_view shown_path);
  bool is_stdlib_current(const Manifest& manifest);

  Expander& x_;
  std::filesystem::path stdlib_dir_;
  std::filesystem::path stdlib_folder_;
  std::filesystem::path user_folder_;
  // Those that were checked on behalf of an importer, until they are taken.
  Files opened_;
  std::map<std::string, uint64_t, std::less<>> stdlib_stamps_;  // by id
  std::map<std::string, uint64_t, std::less<>> user_stamps_;    // by path
};

// Null if the bytes are damaged, or come from another compiler.
std::unique_ptr<Interface> parse_interface(std::string bytes);

}  // namespace jird::interface
