// `jird repl`, and `jird gxi`, whose words are obeyed from left to right.

#include <cstdlib>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

#include "backend/files.h"
#include "driver/cli/help.h"
#include "driver/commands.h"
#include "driver/descriptions.h"
#include "driver/repl/repl.h"
#include "frontend/deep_stack.h"
#include "runtime/io/port.h"

namespace jird {
namespace {

constexpr const char* kSourceName = "<command line>";

class Gxi {
 public:
  Gxi(Interpreter& interpreter, std::span<const std::string> words)
      : interpreter_(interpreter), rest_(words) {}

  void run() {
    for (bool is_first = true; !rest_.empty(); is_first = false) {
      const std::string& word = take();
      if (word == "-h" || word == "--help" || is_bare(word, "help")) {
        flush_open_ports(interpreter_.vm());
        write_standard_output(cli::help_text(describe_gxi(), "gxi"));
        return;
      }
      if (word == "-v" || word == "--version" || is_bare(word, "version")) {
        interpreter_.run_text(kSourceName, "(displayln (gerbil-system-version-string))");
        return;
      }
      if (word == "-l" || word == "--lang") {
        if (!is_first) refuse(word + " must come first");
        choose_language(take_value(word));
      } else if (word == "-L" || word == "--load") {
        load(take_value(word));
      } else {
        ends_in_repl_ = false;
        perform(word);
      }
    }
    if (ends_in_repl_) run_repl(interpreter_, true);
  }

 private:
  [[noreturn]] static void refuse(const std::string& reason) {
    throw std::runtime_error(reason + "\nSee `gxi --help`.");
  }

  // A file of that name comes first.
  static bool is_bare(const std::string& word, std::string_view command) {
    std::error_code ignored;
    return word == command && !std::filesystem::exists(word, ignored);
  }

  const std::string& take() {
    const std::string& word = rest_.front();
    rest_ = rest_.subspan(1);
    return word;
  }

  const std::string& take_value(const std::string& option) {
    if (rest_.empty()) refuse(option + " needs a value");
    return take();
  }

  void choose_language(const std::string& name) {
    if (name == "r7rs" || name == ":scheme/r7rs") {
      interpreter_.top_level().use_r7rs();
    } else if (name == "polydactyl" || name == ":gerbil/polydactyl") {
      refuse("polydactyl is only for a file, which names it after `prelude:`");
    } else if (name.starts_with(':')) {
      if (name != ":gerbil/core") import(name);
    } else if (name != "gerbil") {
      refuse("there is no language named `" + name + "`; give gerbil, r7rs or a :MODULE");
    }
  }

  void import(const std::string& module) {
    interpreter_.run_text(kSourceName, "(import " + module + ")");
  }

  void load(const std::string& name) {
    if (name.starts_with(':')) {
      import(name);
    } else {
      interpreter_.run_procedure("load", {&name, 1});
    }
  }

  void perform(const std::string& word) {
    if (word == "-e" || word == "--eval") {
      interpreter_.run_text(kSourceName, take_value(word));
    } else if (word == "-") {
      run_repl(interpreter_, false);
    } else if (word.starts_with('-')) {
      refuse("there is no option " + word);
    } else {
      run_program(word);
    }
  }

  void run_program(const std::string& name) {
    if (name.starts_with(':')) {
      import(name);
    } else {
      interpreter_.run_file(name);
    }
    if (!interpreter_.top_level().defines("main")) return;
    interpreter_.run_procedure("main", std::exchange(rest_, {}));
  }

  Interpreter& interpreter_;
  std::span<const std::string> rest_;
  bool ends_in_repl_ = true;
};

}  // namespace

int gxi_command(const Request& request) {
  std::vector<std::string> words = request.program_args;
  words.insert(words.begin(), "gxi");
  return run_on_deep_stack([&]() -> int {
    Interpreter interpreter(words, {});
    try {
      Gxi(interpreter, request.program_args).run();
    } catch (...) {
      flush_open_ports(interpreter.vm());
      throw;
    }
    interpreter.exit(EXIT_SUCCESS);
  });
}

int repl_command(const Request& request) {
  return run_on_deep_stack([&]() -> int {
    Interpreter interpreter({"jird"}, request.library_dirs);
    if (request.language == "r7rs") interpreter.top_level().use_r7rs();
    run_repl(interpreter, true);
    interpreter.exit(EXIT_SUCCESS);
  });
}

}  // namespace jird
