// Runs the C compiler. Every failure is a `std::runtime_error` whose text is for the user.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace jird {

inline constexpr const char* kLauncherVariable = "JIRD_LAUNCHER";
inline constexpr const char* kJobsVariable = "JIRD_JOBS";

// A program, by its path, and then its arguments. No shell is involved.
using Command = std::vector<std::string>;

// How many compilers may run at once.
size_t most_jobs();

// A backslash, or any of `quotes`, keeps spaces in a word.
Command split_words(std::string_view text, std::string_view quotes = "\"'");

// Where PATH has this program. Empty if it has none.
std::filesystem::path find_program(const std::filesystem::path& name);

// Puts the user's launcher, such as ccache, in front of a command that compiles one file.
Command with_launcher(const Command& command);

// `task` finishes the sentence "clang failed ...". It runs in `folder`, if one is given. A signal
// that `DeferredSignals` notes ends it and all that it has started. Returns what it printed.
std::string run_compiler(const Command& command, std::string_view task,
                         const std::filesystem::path& folder = {});

// Starts jobs in order. After a failure it starts no more, waits for the rest, and rethrows.
// The line of progress shows `activity` and a count.
void run_in_parallel(size_t count, const std::function<void(size_t)>& job,
                     std::string_view activity = "Compiling");

}  // namespace jird
