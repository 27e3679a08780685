// Work at a top level, which may come in the middle of another expansion.
#pragma once

#include <exception>
#include <sstream>
#include <string>
#include <utility>

#include "frontend/libraries/libraries.h"

namespace jird {

constexpr SourceError<std::string> kCompilerLimit{"compiler-limit", "{}"};

// Runs `action` in `module`, which may be null, and returns whether it reported no error.
template <typename Action>
bool detour(Expander& x, Module* module, Action action) {
  const Expander::SavedBudget budget(x);
  Environment outer = std::exchange(x.environment, {});
  const size_t errors_before = x.diagnostics.error_count();
  x.environment.enter(module);
  x.renew_budget(x.libraries.nowhere());
  bool got_through = false;
  try {
    got_through = Expander::attempt(action);
  } catch (const ExpansionAbandoned&) {
    got_through = false;
  } catch (const std::exception& failure) {
    // Scheme may be waiting below, and nothing can be thrown through it.
    std::istringstream lines(failure.what());
    std::string line;
    std::getline(lines, line);
    Diagnostic& error = x.diagnostics.report(kCompilerLimit, {}, line);
    while (std::getline(lines, line)) error.note(line);
  }
  x.environment = std::move(outer);
  if (got_through && x.diagnostics.error_count() == errors_before) return true;
  x.libraries.forget_faulty();
  return false;
}

}  // namespace jird
