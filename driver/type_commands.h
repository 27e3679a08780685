// The forms of `jird types`.
#pragma once

#include <string>
#include <vector>

namespace jird {

enum class TypeQuestion { Subtype, Overlaps, Refine, Normalize };

// Prints the answer, and returns the exit status. A malformed type is reported on stderr.
int answer_type_question(TypeQuestion question, const std::vector<std::string>& operands);
// Prints the `sig` or the summary of each top-level variable, and returns the exit status.
int print_types(const std::string& file, const std::vector<std::string>& library_dirs);

}  // namespace jird
