// Deals C functions into units, so that an edit changes few of those.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "backend/c/statics.h"

namespace jird::c {

struct WrittenFunction {
  std::string name;
  bool starts_piece;
  Declarations declarations = {};
  std::string text = {};
};

size_t size_of_text(std::span<const WrittenFunction> functions);

// Cuts the functions, in their order, into runs of about `unit_bytes`. A cut goes before the
// function whose name has the least hash among those near its place. So most cuts stay where they
// are when a function grows, comes or goes.
std::vector<std::span<WrittenFunction>> deal(std::span<WrittenFunction> functions,
                                             size_t unit_bytes);

// The C for a run, without `kUnitHeader`.
std::string join_functions(std::span<WrittenFunction> functions);

}  // namespace jird::c
