// Makes the executable of a program, with as little work as the cache allows.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "driver/commands.h"
#include "driver/compilation.h"

namespace jird {

struct Executable {
  std::string bytes;
  std::filesystem::path entry;  // a copy in the cache, which may have gone already
};

// Loads the request's file and hands it to `use`. False if the source has errors.
bool with_compilation(const Request& request, const std::function<void(Compilation&)>& use);

// Gives nothing if the source has errors.
std::optional<Executable> make_executable(const Request& request);

// A descriptor for `fexecve`.
int open_executable(const Executable& executable);

}  // namespace jird
