// From a path in Scheme to one for the system.
#pragma once

#include <optional>
#include <string>

#include "runtime/runtime.h"

namespace jird {

// The text of a string that the system will see. Each of these fails if it holds a NUL.
std::optional<std::string> system_text(Vm* vm, Value string);
// The same, under the directory that the parameter `current-directory` is bound to, if it is.
std::optional<std::string> system_path(Vm* vm, Value path);
// The same, after replacing a leading `~`, as Gerbil's procedures do.
std::optional<std::string> expanded_path(Vm* vm, Value path);

// What `current-directory` is bound to, with a final slash, or nothing.
std::string bound_directory(Vm* vm);

bool is_directory(int descriptor);
// Reports `errno`: cannot <action> (<reason>): <path>
Value fail_on_path(Vm* vm, const char* action, Value path);

}  // namespace jird
