#include "driver/repl/repl.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "driver/doc/command.h"
#include "driver/repl/backtrace.h"
#include "driver/repl/entry.h"
#include "driver/repl/interrupt_handler.h"
#include "driver/repl/line_source.h"
#include "frontend/syntax.h"
#include "frontend/typed/typed_nodes.h"
#include "runtime/io/port.h"
#include "runtime/io/port_view.h"
#include "runtime/io/printer.h"
#include "runtime/prims.h"
#include "runtime/settings.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHelp =
    ",b  Shows the calls that led to the latest error\n"
    ",doc NAME  Shows the reference for a name or a module\n"
    ",q  Quits\n"
    ",type EXPRESSION  Shows its static type, without running it\n";

// Empty without a home.
fs::path in_home(const fs::path& name) {
  const std::string_view home = environment_variable("HOME");
  return home.empty() ? "" : home / name;
}

class Repl {
 public:
  explicit Repl(Interpreter& interpreter)
      : interpreter_(interpreter),
        vm_(interpreter.vm()),
        session_(interpreter.session()),
        print_(hold("(lambda (value) (write value) (newline))")) {
    if (isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && !is_under_emacs_ &&
        environment_variable("TERM") != "dumb") {
      input_ = make_line_editor(
          vm_, [&interpreter] { return interpreter.top_level().names(); },
          in_home(".jird_history"));
    } else {
      input_ = make_plain_source(vm_, is_watched_);
    }
  }

  void start_session() {
    if (is_watched_) say("jird, a Gerbil Scheme. Type ,? for help and ,q to quit.\n");
    const bool is_gerbil = interpreter_.top_level().dialect() == Dialect::Gerbil;
    const fs::path file = in_home(is_gerbil ? ".gerbil/init.ss" : ".gerbil/r7rs-init.ss");
    if (std::error_code ignored; !fs::exists(file, ignored)) return;
    const Datum load = hold("load");
    const Value name = make_string(vm_, file.string());
    attempt(session_.datums[load], {&name, 1});
  }

  void run() {
    for (bool has_input = true; has_input;) {
      flush();
      InterruptHandler::clear();
      Entry entry(vm_, interpreter_.top_level().dialect());
      has_input = read_entry(entry);
      if (!has_input && is_watched_) say("\n");
      if (!has_input && is_interrupted()) {
        has_input = true;
      } else if (!entry.text().empty()) {
        InterruptHandler::clear();
        input_->remember(entry.text());
        evaluate(entry.text());
      }
    }
  }

 private:
  [[nodiscard]] bool is_interrupted() const { return state_of(vm_).is_interrupted; }

  Datum hold(const char* expression) {
    return session_.datums.hold(interpreter_.run_text("<repl>", expression));
  }

  // Once nobody can see the results, there is no point in going on.
  void flush() {
    const Value output = jird_current_port(vm_, jird_fixnum(STDOUT_FILENO));
    if (jird_output_port_open_p(vm_, output) == JIRD_TRUE &&
        jird_drain_port(vm_, output) == JIRD_FAILED) {
      exit_on_failure(vm_);
    }
    flush_open_ports(vm_);
  }

  void say(std::string_view text, int descriptor = STDOUT_FILENO) {
    flush();
    if (const int error = write_all(descriptor, text); error != 0 && descriptor == STDOUT_FILENO) {
      fail_with_errno(vm_, "write", error, make_string(vm_, "stdout"));
      exit_on_failure(vm_);
    }
  }

  // False if the input ends first.
  bool read_entry(Entry& entry) {
    std::string prompt = interpreter_.top_level().module_name() + "> ";
    do {
      const auto line = input_->read_line(prompt);
      if (!line) return false;
      entry.add_line(*line);
      // Emacs sends a form all at once, and would show these before its value.
      prompt.assign(is_under_emacs_ ? 0 : prompt.size(), ' ');
    } while (!entry.is_complete());
    return true;
  }

  std::optional<Value> attempt(Value procedure, std::span<const Value> arguments = {}) {
    Outcome outcome = call(vm_, procedure, arguments);
    if (!outcome.was_raised) return outcome.value;
    if (is_interrupted()) {
      say("Interrupted.\n", STDERR_FILENO);
    } else {
      interpreter_.report(outcome);
    }
    backtrace_ = format_backtrace(outcome, session_.sources);
    return std::nullopt;
  }

  void print(Value result) {
    if (result == JIRD_VOID) return;
    RootList results{{result}};
    if (jird_is_kind(result, JIRD_VALUES)) {
      results.values.assign(jird_fields(result), jird_fields(result) + jird_length_of(result));
    }
    std::vector<RootList*>& roots = state_of(vm_).host_roots.lists;
    roots.push_back(&results);
    for (const Value& value : results.values) {
      if (!attempt(session_.datums[print_], {&value, 1})) break;
    }
    std::erase(roots, &results);
  }

  void obey(std::string_view command) {
    if (command == ",q" || command == ",qt") interpreter_.exit(EXIT_SUCCESS);
    if (command == ",type") {
      say("error: `,type` needs an expression after it\n", STDERR_FILENO);
    } else if (command == ",doc") {
      say("error: `,doc` needs a name or a module after it\n", STDERR_FILENO);
    } else if (command == ",b") {
      say(backtrace_.empty() ? "There is no backtrace.\n" : backtrace_);
    } else if (command == ",?" || command == ",h" || command == ",help") {
      say(kHelp);
    } else if (command != ",t" && command != ",d") {  // these leave Gerbil's nested REPLs
      say(fmt::format("error: there is no command {}; type ,? for the list\n", command),
          STDERR_FILENO);
    }
  }

  void show_type(Syntax* form) {
    const auto thunk = interpreter_.compile(type_query(session_.frontend.expander(), form));
    const auto text = thunk ? attempt(*thunk) : std::nullopt;
    if (text) say(print_to_string(vm_, *text, PrintStyle::Display) + '\n');
  }

  void evaluate(Syntax* form) {
    if (const std::string_view text = session_.sources.text_of(form->span());
        text.starts_with(',')) {
      obey(text);
    } else if (const auto thunk = interpreter_.compile(form)) {
      if (const auto result = attempt(*thunk)) print(*result);
    }
  }

  void evaluate(const std::string& text) {
    const auto forms = interpreter_.read(fmt::format("<input {}>", ++entry_count_), text);
    const TopLevel::Forms all = forms.value_or(TopLevel::Forms());
    for (size_t i = 0; i < all.size(); ++i) {
      if (is_interrupted()) return;
      try {
        const std::string_view word = session_.sources.text_of(all[i]->span());
        if (i + 1 < all.size() && word == ",type") {
          show_type(all[++i]);
        } else if (i + 1 < all.size() && word == ",doc") {
          say(doc::ask_new_process(std::string(session_.sources.text_of(all[++i]->span()))));
        } else {
          evaluate(all[i]);
        }
      } catch (const std::length_error& error) {
        say(fmt::format("error: {}\n", error.what()), STDERR_FILENO);
      }
    }
  }

  Interpreter& interpreter_;
  Vm* vm_;
  Session& session_;
  Datum print_;
  const bool is_under_emacs_ = !environment_variable("INSIDE_EMACS").empty();
  const bool is_watched_ = is_under_emacs_ || isatty(STDIN_FILENO) != 0;
  InterruptHandler interrupt_handler_{vm_};
  std::unique_ptr<LineSource> input_;
  size_t entry_count_ = 0;
  std::string backtrace_;
};

}  // namespace

void run_repl(Interpreter& interpreter, bool is_own_session) {
  Repl repl(interpreter);
  if (is_own_session) repl.start_session();
  repl.run();
}

}  // namespace jird
