#pragma once

#include <string>

#include "frontend/source.h"
#include "runtime/control/reentry.h"

namespace jird {

// A line for the place of an error, and one for each call that was waiting, with their source.
std::string format_backtrace(const Outcome& outcome, const SourceMap& sources);

}  // namespace jird
