#include "driver/repl/interpreter.h"

#include <cstdio>
#include <utility>

#include "driver/installation.h"
#include "frontend/libraries/libraries.h"
#include "runtime/control/report.h"
#include "runtime/io/port.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {

Interpreter::Interpreter(std::vector<std::string> words,
                         const std::vector<std::string>& library_dirs)
    : words_(std::move(words)), session_(vm(), search_path(library_dirs)) {
  for (std::string& word : words_) arguments_.push_back(word.data());
  state_of(vm()).arguments = arguments_;
}

void Interpreter::add_to_load_path(const std::filesystem::path& folder) {
  session_.frontend.expander().libraries.load_path().add_first(folder);
}

// What the program has written so far comes first.
void Interpreter::print_diagnostics() {
  if (session_.diagnostics.pending().empty()) return;
  flush_open_ports(vm());
  session_.diagnostics.print();
}

std::optional<TopLevel::Forms> Interpreter::read(std::string name, std::string text) {
  auto forms = top_level().read_text(std::move(name), std::move(text));
  print_diagnostics();
  return forms;
}

std::optional<Value> Interpreter::compile(Syntax* form) {
  const auto thunk = top_level().compile(form);
  print_diagnostics();
  return thunk;
}

void Interpreter::report(Outcome& outcome) {
  vm()->site = outcome.site;
  std::string text = format_uncaught(vm(), outcome.value);
  const jird_site* site = outcome.site = site_of_raised(vm(), outcome.value);
  vm()->site = nullptr;
  if (site != nullptr && site->fault == JIRD_FAULT_UNDEFINED && site->who() != nullptr) {
    const std::string advice = top_level().advice(site->who());
    if (!advice.empty()) text += "note: " + advice + '\n';
  }
  flush_open_ports(vm());
  std::fwrite(text.data(), 1, text.size(), stderr);
}

Value Interpreter::call_or_exit(Value procedure, std::span<const Value> arguments) {
  Outcome outcome = call_without_unwinding(vm(), procedure, arguments);
  if (!outcome.was_raised) return outcome.value;
  report(outcome);
  std::fputs(format_uncaught_calls(outcome.backtrace).c_str(), stderr);
  exit(kErrorStatus);
}

Value Interpreter::run(const std::optional<TopLevel::Forms>& forms) {
  if (!forms) exit(kErrorStatus);
  Value result = JIRD_VOID;
  for (Syntax* form : *forms) {
    const auto thunk = compile(form);
    if (!thunk) exit(kErrorStatus);
    result = call_or_exit(*thunk);
  }
  return result;
}

Value Interpreter::run_text(std::string name, std::string text) {
  return run(read(std::move(name), std::move(text)));
}

Value Interpreter::run_file(const std::filesystem::path& file) {
  const auto forms = top_level().read_file(file);
  print_diagnostics();
  return run(forms);
}

void Interpreter::run_procedure(const std::string& name, std::span<const std::string> arguments) {
  const Value procedure = run_text("<command line>", name);
  std::vector<Value> strings;
  for (const std::string& argument : arguments) strings.push_back(make_string(vm(), argument));
  call_or_exit(procedure, strings);
}

void Interpreter::exit(int status) const { exit_program(vm(), status); }

}  // namespace jird
