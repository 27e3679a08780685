#pragma once

#include "backend/evaluator/evaluator.h"
#include "frontend/frontend.h"

namespace jird {

// A frontend, and the evaluator that runs its macros and whatever else it is asked to.
struct Session {
  Session(Vm* vm, SearchPath search_path)
      : datums(vm), frontend(std::move(search_path), sources, datums, diagnostics, evaluator) {}

  SourceMap sources;
  Datums datums;
  Diagnostics diagnostics{sources};
  Evaluator evaluator{sources, datums};
  Frontend frontend;
};

}  // namespace jird
