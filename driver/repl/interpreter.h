// A machine and its top level, for scripts and the REPL.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/evaluator/session.h"
#include "frontend/top_level.h"
#include "runtime/control/reentry.h"

namespace jird {

// Use it through `run_on_deep_stack`.
class Interpreter {
 public:
  // `words` become the command line.
  Interpreter(std::vector<std::string> words, const std::vector<std::string>& library_dirs);

  [[nodiscard]] Vm* vm() const { return machine_.vm(); }
  Session& session() { return session_; }
  TopLevel& top_level() { return session_.frontend.top_level(); }

  void add_to_load_path(const std::filesystem::path& folder);

  // These print the diagnostics, and give nothing after an error.
  std::optional<TopLevel::Forms> read(std::string name, std::string text);
  std::optional<Value> compile(Syntax* form);

  // Says on stderr what was raised, and moves the outcome's site to where that was.
  void report(Outcome& outcome);

  // These give the value of the last form. An error of any kind ends the process.
  Value run_text(std::string name, std::string text);
  Value run_file(const std::filesystem::path& file);
  // Calls the procedure that has this name.
  void run_procedure(const std::string& name, std::span<const std::string> arguments);

  // Flushes the ports first. The machine is not torn down, which would only take time.
  [[noreturn]] void exit(int status) const;

 private:
  void print_diagnostics();
  Value call_or_exit(Value procedure, std::span<const Value> arguments = {});
  Value run(const std::optional<TopLevel::Forms>& forms);

  std::vector<std::string> words_;
  std::vector<char*> arguments_;
  Machine machine_;
  Session session_;
};

}  // namespace jird
