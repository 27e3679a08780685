#pragma once

#include "backend/c/grouping.h"
#include "backend/c/sites.h"

namespace jird::c {

// The C function for a group, and the frame descriptor of its own segment if that needs one.
std::string write_group(const ir::Program& program, const vm::Code& code, const Group& group,
                        Statics& statics, Sites& sites, Declarations& declarations);

// The C function that the closures of a `case-lambda` start at.
std::string write_chooser(const ir::Program& program, const vm::Code& code,
                          const Statics::Chooser& chooser, Statics& statics, Sites& sites,
                          Declarations& declarations);

}  // namespace jird::c
