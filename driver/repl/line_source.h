// Where the REPL's input comes from.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/runtime.h"

namespace jird {

class LineSource {
 public:
  virtual ~LineSource() = default;

  // A line with its ending. Nothing at the end of the input, or after a signal.
  virtual std::optional<std::string> read_line(const std::string& prompt) = 0;
  // Offers a whole entry for recall.
  virtual void remember(const std::string& entry) {}
};

// Reports the failure of a primitive on a standard stream, and ends the process.
[[noreturn]] void exit_on_failure(Vm* vm);

// Lets the program's threads run until the standard input is ready. False if Ctrl-C comes first.
bool run_threads_until_input(Vm* vm);

// Reads the machine's standard input port, so that it shares the input with the program.
std::unique_ptr<LineSource> make_plain_source(Vm* vm, bool shows_prompts);

// For a terminal. `names` gives the sorted candidates for completion. An empty path keeps the
// history in memory only.
std::unique_ptr<LineSource> make_line_editor(Vm* vm,
                                             std::function<std::vector<std::string>()> names,
                                             std::filesystem::path history_file);

}  // namespace jird
