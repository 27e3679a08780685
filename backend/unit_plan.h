// Chooses the code of a `jird_unit`.
#pragma once

#include <functional>

#include "backend/c/statics.h"
#include "backend/c_unit.h"
#include "middle/linker.h"

namespace jird {

// Whether a library module's native code is part of `jird`, and of each executable that evaluates.
bool is_in_prelude_unit(std::string_view id);

// It must outlive the IR that is built from `source`.
class UnitPlan {
 public:
  static UnitPlan for_prelude(std::vector<Module*> modules);
  // A module of the rest of the library, or one of the user's, with those nested in it.
  static UnitPlan for_library(Module& module);
  // A program that evaluates, with all that it imports beyond the prelude.
  static UnitPlan for_program(Module& program);

  // Runs the passes. The caller chooses the product.
  [[nodiscard]] CProgram emit_c(Datums& datums, const SourceMap& sources, bool optimize = true,
                                bool has_lines = false) const;

  LinkedProgram source;
  c::UnitOptions options;

 private:
  UnitPlan(std::string tag, std::function<bool(Module&)> is_elsewhere);
  void link(std::span<Module* const> roots);

  std::unique_ptr<Linker> linker_;
};

}  // namespace jird
