// The text form of the IR, which parser.h reads back:
//
//   global !count
//
//   fn $swap(%0)
//     check pair(%0)
//     %1 = cdr(%0)
//     branch(%1) b1 b3
//   b1()
//     call-known($show 'done %1) -> b2
//   b2(%2)
//     global-set !count(%2)
//     return(%2)
//   b3()
//     return(0)
//   end
//
// Its tokens are Scheme's. `$name` as an argument is a closed procedure, and comments show types.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "middle/ir.h"

namespace jird::ir {

// In the order of `Op` and of `ExitKind`.
inline constexpr auto kOpNames = std::to_array<std::string_view>(
    {"", "", "lambda", "case-lambda", "captured", "", "test", "has-code", "global-ref",
     "global-set", "check", "check-record", "check-index", "check-defined"});
inline constexpr auto kExitNames =
    std::to_array<std::string_view>({"unreachable", "return", "jump", "branch", "call",
                                     "call-known", "call-direct", "call-control"});

std::string print(const Program& program);

}  // namespace jird::ir
