// `jird run --profile`: runs the program as a child, and reports on its samples once it has ended.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace jird::profile {

// Calls `run` in a new process, so there must be no other thread. Returns the status of that
// process, or ends by the signal that ended it.
int watch(std::string_view program, const std::filesystem::path& flame_graph,
          const std::function<int()>& run);

}  // namespace jird::profile
