// The C through which a program starts, or a unit is loaded. It follows the static data.
#pragma once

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
// The `main` of a program that evaluates, whose own code is `jird_unit_program`.
CUnit write_hosted_main(std::span<const EmbeddedInterface> interfaces,
                        const std::filesystem::path& stdlib_dir,
                        const std::filesystem::path& native_dir);

}  // namespace jird::c
