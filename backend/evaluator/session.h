#pragma once

#include "backend/evaluator/evaluator.h"
#include "frontend/frontend.h"
#include "middle/checker.h"

namespace jird {

// A frontend, and the evaluator that runs its macros and whatever else it is asked to.
struct Session {
  Session(Vm* vm, const SearchPath& search_path)
      : Session(vm, search_path, search_path.stdlib_interface_dir) {}
  Session(Vm* vm, const SearchPath& search_path, const std::filesystem::path& native_dir)
      : datums(vm),
        evaluator(sources, datums, native_dir),
        frontend(search_path, sources, datums, diagnostics, evaluator, checker) {
    evaluator.native_units().watch(frontend.interfaces().native_files());
  }

  SourceMap sources;
  Datums datums;
  Diagnostics diagnostics{sources};
  Evaluator evaluator;
  ModuleChecker checker;
  Frontend frontend;
};

}  // namespace jird
