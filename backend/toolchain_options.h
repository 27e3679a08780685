#pragma once

#include <string>

namespace jird {

struct ToolchainOptions {
  std::string target = {};   // empty for this machine
  std::string sysroot = {};  // the target's headers and libraries
  bool is_static = false;
  bool has_debug_info = false;
};

}  // namespace jird
