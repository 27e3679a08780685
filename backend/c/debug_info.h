// What `-g` adds, so that a debugger or perf shows the names and lines of Scheme.
//
// Many functions have one name in Scheme, which may be that of a C function too. So each is linked
// under its name, a separator and its name in C, and the executable's tables are then cut there.
#pragma once

#include <string>
#include <string_view>

#include "backend/vm_code.h"

namespace jird::c {

// Keeps each top-level procedure of the user's a function, which a breakpoint can name.
void keep_procedures_apart(ir::Program& program);

// A segment's first place in the user's code, if it has one.
const ir::Origin& start_of(const ir::Program& program, const vm::Segment& segment);
// Gives the next line of C the place of a span.
std::string line_directive(const SourceMap& sources, Span span);
// All that comes before the body of the C function `name`.
std::string debugged_function(const ir::Program& program, const vm::Code& code,
                              const SourceMap& sources, vm::SegmentId segment,
                              std::string_view name);

// A statement for wherever `sp` has moved, since clang does not tell a debugger where that is.
constexpr std::string_view kStackNote = "jird_noted_vm = vm; jird_noted_sp = sp;";

// Cuts the names in the bytes of an executable.
void reveal_scheme_names(std::string& executable);

}  // namespace jird::c
