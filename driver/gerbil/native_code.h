// The shared object of one of the user's modules.
#pragma once

#include <functional>
#include <string>

#include "backend/evaluator/session.h"
#include "driver/gerbil/build_plan.h"

namespace jird {

// A text that differs whenever the same module would be compiled otherwise.
std::string native_flags_of(const BuildPlan& plan);
// The same for its C, with the headers and libraries. This compiles that. Empty if it has none.
std::string c_key_of(Module& module, const BuildPlan& plan);

// Writes the C. The result runs clang and installs the module, and may do so on another thread.
std::function<void()> prepare_native_code(Session& session, Module& module, const BuildPlan& plan,
                                          CompiledModule compiled);

}  // namespace jird
