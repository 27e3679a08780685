// Runs another program to its end.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jird {

struct ChildOutcome {
  int status = 0;      // as `waitpid` gives it
  std::string output;  // both streams
};

// The first word is the program's path, and `folder` may be empty. The child gets no input, and a
// process group of its own, which is ended once `is_interrupted`. Throws `std::system_error` if it
// cannot start.
ChildOutcome run_child(std::vector<std::string> words, const std::filesystem::path& folder);
// The same, but the child shares this process's streams and its terminal. Gives only the status.
int run_child_in_sight(std::vector<std::string> words);

// For `exec` and its like. It points into the words, and ends in null.
std::vector<char*> argv_of(std::vector<std::string>& words);

}  // namespace jird
