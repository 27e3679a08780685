#pragma once

#include <vector>

#include "middle/explain/row.h"
#include "middle/explain/subject.h"

namespace jird::ir {

// Gives a row to each check and call of a program that no pass has changed yet. Row 0 is unused.
std::vector<Row> take_census(Program& program, const Subject& subject);

}  // namespace jird::ir
