#pragma once

#include <span>
#include <string_view>

#include "middle/ir.h"

namespace jird::ir {

struct Pass {
  std::string_view name;
  void (*run)(Program&);
  bool required = false;  // it runs without optimization too
};

std::span<const Pass> pipeline();

struct PipelineOptions {
  bool optimize = true;
  std::string_view first = {};  // both are included; empty for the pipeline's own ends
  std::string_view last = {};
  bool verify_each = false;  // and not only the last
};

// Throws std::logic_error, naming the pass, if one leaves the program ill-formed.
void run_pipeline(Program& program, const PipelineOptions& options);

}  // namespace jird::ir
