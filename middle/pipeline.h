#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "middle/ir.h"

namespace jird::ir {

struct Pass {
  std::string_view name;
  void (*run)(Program&);
  bool required = false;  // it runs without optimization too
  bool is_for_native_code = false;

  // Whether it has the name, or is a later run of the pass that has.
  [[nodiscard]] bool answers_to(std::string_view wanted) const;
};

std::span<const Pass> pipeline();

struct PipelineOptions {
  bool optimize = true;
  bool makes_bytecode = false;
  std::string_view first = {};  // both are included; empty for the pipeline's own ends
  std::string_view last = {};
  std::span<const std::string> skipped = {};  // optimizations
  std::function<void(std::string_view pass)> on_finish = {};
};

// Throws std::logic_error, naming the pass, if one leaves the program ill-formed. It looks after
// the last pass, or after each if the environment has JIRD_VERIFY_IR.
void run_pipeline(Program& program, const PipelineOptions& options);

}  // namespace jird::ir
