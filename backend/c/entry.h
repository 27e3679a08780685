// The C through which a program starts, or a unit is loaded. It follows the static data.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "backend/c/statics.h"
#include "backend/c_unit.h"
#include "frontend/interface/interfaces.h"

namespace jird::c {

// The `main` of a closed program.
std::string write_main(const ir::Program& program, const vm::Code& code, Statics& statics,
                       Declarations& declarations);
// Defines `jird_unit_TAG`, which needs the file that `write_stamp` gives.
std::string write_unit_tables(const ir::Program& program, Statics& statics, const UnitOptions& unit,
                              Declarations& declarations);
std::string write_stamp(const UnitOptions& unit);

// A module's stamp changes with any edit to what it imports, but its code seldom does. So a unit's
// C may have blanks for the stamps of the user's modules, and then needs no clang for such an edit.
class Stamps {
 public:
  explicit Stamps(const UnitOptions& unit);

  [[nodiscard]] uint64_t in_c(const Module& module) const;
  // Takes the bytes of a file that such a unit was linked into.
  void fill_in(std::string& linked) const;

 private:
  std::unordered_map<const Module*, uint64_t> blanks_;
  std::unordered_map<uint64_t, uint64_t> by_blank_;
};

// The `main` of a program that evaluates, whose own code is `jird_unit_program`.
CUnit write_hosted_main(std::span<const EmbeddedInterface> interfaces,
                        const std::filesystem::path& stdlib_dir,
                        const std::filesystem::path& native_dir);

}  // namespace jird::c
