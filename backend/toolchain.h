// The commands that compile a program's C, and link it with what it needs.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "backend/c_unit.h"
#include "backend/jobs.h"
#include "backend/target.h"

namespace jird {

// Every failure is a `std::runtime_error` whose text is for the user.
class Toolchain {
 public:
  // `support_dir` is lib/jird.
  explicit Toolchain(const std::filesystem::path& support_dir,
                     Product product = Product::Executable,
                     const std::set<std::string>& externals = {},
                     const ToolchainOptions& options = {});

  // For a shared object that will lie at `place`, from where it has to find its externals.
  void set_place(const std::filesystem::path& place);

  // If the target needs its own runtime and the product is an executable: links that in, and
  // compiles it unless the cache has it.
  void add_runtime(const std::filesystem::path& object_dir,
                   const std::filesystem::path& scratch_dir);
  // Links in an object. The key changes whenever that would.
  void add_object(const std::filesystem::path& object, const std::string& key);

  // Adds what a user asks the linker for. The words are separated by spaces, and may be in quotes.
  void add_link_options(const std::string& options);
  // Compiles the C of a module, unless it and its headers are unchanged, and links it in.
  void add_foreign_code(const ForeignCode& code, const std::string& more_options,
                        const std::filesystem::path& object_dir,
                        const std::filesystem::path& scratch_dir);

  // One for each call of that.
  [[nodiscard]] const std::vector<std::string>& foreign_objects() const { return foreign_objects_; }

  [[nodiscard]] const Target& target() const { return target_; }

  // A file name that changes whenever the executable made from these units would.
  [[nodiscard]] std::string program_key(std::span<const CUnit> units) const;

  // The same for one unit's object.
  [[nodiscard]] std::string object_key(const CUnit& unit) const;

  [[nodiscard]] Command compile_command(const CUnit& unit, const std::filesystem::path& source,
                                        const std::filesystem::path& object) const;
  [[nodiscard]] Command link_command(std::span<const std::filesystem::path> objects,
                                     const std::filesystem::path& product) const;

 private:
  [[nodiscard]] Command compile_flags(const CUnit& unit) const;
  [[nodiscard]] Command product_flags() const;
  void add_installed_libraries();

  ToolchainOptions options_;
  Target target_;
  std::filesystem::path support_dir_;
  std::filesystem::path include_dir_;
  std::filesystem::path external_dir_;
  Product product_;
  std::set<std::string> externals_;
  std::vector<std::string> link_flags_;
  std::vector<std::filesystem::path> linked_files_;
  std::vector<std::string> foreign_objects_;  // in the scratch folder
  std::string linked_stamps_;                 // of those objects, and of what options name
  std::string identity_;                      // of the compiler and the runtime's headers
};

}  // namespace jird
