// The files of a build. Each appears whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "driver/gerbil/build_plan.h"
#include "frontend/replace_file.h"

namespace jird {

// These two make the folder too.
void publish_bytes(const std::filesystem::path& file, std::string_view bytes,
                   std::filesystem::perms permissions = kDataPermissions);
void publish_copy(const std::filesystem::path& file, const std::filesystem::path& original);
// Empty if there is no such file.
std::string hash_of_file(const std::filesystem::path& file);

// An executable or a copy. A note in the library folder says that it is ours, and what it was made
// from, so that a file of the same name from another compiler is never removed.
class NotedProduct {
 public:
  NotedProduct(const BuildPlan& plan, const BuildEntry& entry);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const std::filesystem::path& note() const { return note_; }
  [[nodiscard]] bool is_made_from(const std::string& key) const;
  [[nodiscard]] bool is_ours() const;
  void take_note(const std::string& key) const;

 private:
  [[nodiscard]] std::string read_note() const;

  std::filesystem::path file_;
  std::filesystem::path note_;
};

void install_copy(const BuildPlan& plan, const BuildEntry& entry);

}  // namespace jird
