// `jird types` with types as its operands.
#pragma once

#include <string>
#include <vector>

namespace jird {

enum class TypeQuestion { Subtype, Overlaps, Refine, Normalize };

// Prints the answer, and returns the exit status. A malformed type is reported on stderr.
int answer_type_question(TypeQuestion question, const std::vector<std::string>& operands);

}  // namespace jird
