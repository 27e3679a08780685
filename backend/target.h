// The platform that a program is built for, and the compiler that can do that.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "backend/jobs.h"
#include "backend/sysroot.h"
#include "backend/toolchain_options.h"

namespace jird {

inline void append(Command& command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
}

// What --target takes.
std::vector<std::string> target_names();
// It needs no compiler.
Platform target_platform(const ToolchainOptions& options);

// Every failure is a `std::runtime_error` whose text is for the user.
struct Target {
  // The clang is the one that built jird, unless the environment variable JIRD_CLANG names another.
  explicit Target(const ToolchainOptions& options);

  // It changes whenever what the compiler makes might.
  [[nodiscard]] std::string identity() const;
  // For code that goes in an executable, which is linked at a fixed address.
  [[nodiscard]] Command executable_code_flags() const;
  // Whether the compiler is clang 19 or later.
  [[nodiscard]] bool has_preserve_none() const;
  // The files of the C libraries behind runtime/external/NAME.cpp.
  [[nodiscard]] std::vector<std::filesystem::path> libraries_for(std::string_view external) const;

  Platform platform;
  Sysroot sysroot;
  bool is_static;
  // The archives that came with jird do not suit it, so its runtime is built from the sources.
  bool needs_own_runtime = false;
  bool uses_zig = false;
  // It links the archives of a jird that was configured with --sanitize.
  bool is_sanitized = false;
  int clang_version = 0;  // the major one, unless it uses zig
  Command c_compiler;
  Command cxx_compiler;
};

}  // namespace jird
