// Takes one program from source to C.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backend/c_unit.h"
#include "backend/toolchain_options.h"
#include "driver/pass_options.h"
#include "middle/explain/check_report.h"

namespace jird {

struct CompileOptions {
  std::vector<std::string> library_dirs;  // searched after the program's own folder
  bool optimize = true;
  bool warnings_are_errors = false;
  PassOptions passes = {};
  bool has_lines = false;  // for a debugger
  ToolchainOptions toolchain = {};
};

// The names of the passes, in order.
std::vector<std::string_view> pass_names();
// The same without those that every build needs.
std::vector<std::string> optimization_names();

// Call `load` first, and the others only if it succeeded. They recurse as deep as the source nests,
// so run them through `run_on_deep_stack`.
class Compilation {
 public:
  explicit Compilation(CompileOptions options);
  ~Compilation();

  // Reads and expands a program or a library, or parses a `.ir` file. Diagnostics go to stderr.
  bool load(const std::filesystem::path& file);
  // Stands for all that the C depends on, if that is known. It differs for a different C.
  [[nodiscard]] std::optional<std::string> fingerprint();
  // Runs the passes up to and including `last`, or all of them if it is empty.
  void run_passes(std::string_view last = {});
  // Runs all the passes, as if unknown code called what the file exports, and follows its checks.
  [[nodiscard]] Explanation explain();
  [[nodiscard]] const SourceMap& sources() const;
  [[nodiscard]] std::string print_ir() const;
  // Needs all the passes to have run.
  [[nodiscard]] CProgram emit_c();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace jird
