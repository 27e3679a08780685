#pragma once

#include <vector>

#include "middle/ir.h"

namespace jird::ir {

// For each function, the values of outer ones that it or a function inside it uses, procedures
// aside. Of very many, it has only the latest. `owners` is what `find_owners` gives.
Table<FunctionId, std::vector<ValueId>> find_free_values(const Program& program,
                                                         const Table<ValueId, FunctionId>& owners);

}  // namespace jird::ir
