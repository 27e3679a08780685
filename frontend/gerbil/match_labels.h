// The local procedures that `match` makes, which the checker of signed code knows by their names.
// With the space, no name of a program is one of these.
#pragma once

#include <string_view>

namespace jird {

constexpr std::string_view kNextClause = "%next clause";
constexpr std::string_view kAfterAlternatives = "%after alternatives";
constexpr std::string_view kRepetition = "%next item";

}  // namespace jird
