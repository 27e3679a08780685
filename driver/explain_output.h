// The forms in which `jird explain` and `jird check --notes` show what became of checks.
#pragma once

#include <string>

#include "middle/explain/check_report.h"

namespace jird {

// The lines that have checks, each with its marks, and then a summary.
std::string explain_as_text(const Explanation& explanation, const SourceMap& sources, bool colour);
std::string explain_as_json(const Explanation& explanation, const SourceMap& sources);
// One line for each specialized call, removed check and folded test.
std::string explain_as_notes(const Explanation& explanation, const SourceMap& sources);

}  // namespace jird
