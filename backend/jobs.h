// Runs the C compiler. Every failure is a `std::runtime_error` whose text is for the user.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace jird {

// A program, by its path, and then its arguments. No shell is involved.
using Command = std::vector<std::string>;

// Where PATH has this program. Empty if it has none.
std::filesystem::path find_program(const std::filesystem::path& name);

// `task` finishes the sentence "clang failed ...".
void run_compiler(const Command& command, std::string_view task);

// Starts jobs in order. After a failure it starts no more, waits for the rest, and rethrows.
void run_in_parallel(size_t count, const std::function<void(size_t)>& job);

}  // namespace jird
