// The command lines of `jird repl` and `gxi`.
#include "driver/descriptions.h"

#include <memory>

#include "driver/commands.h"

namespace jird {

cli::Command describe_repl() {
  const auto request = std::make_shared<Request>();
  const std::vector<cli::Option> own = {
      {.names = {"--lang"},
       .value = "NAME",
       .summary = "`gerbil`, which is the default, or `r7rs`",
       .into = &request->language,
       .choices = {"gerbil", "r7rs"}},
  };
  return {
      .name = "repl",
      .summary = "Read, evaluate and print",
      .details = "`,b` shows the backtrace of the latest error, and `,q` or Ctrl-D quits.",
      .options = cli::joined(own, source_options(*request)),
      .examples =
          {
              {"jird repl", "Start a REPL for Gerbil"},
              {"jird repl --lang r7rs -I lib", "Start one for R7RS, with libraries from `lib/`"},
          },
      .variables = source_variables(),
      .run = [request] { return repl_command(*request); },
  };
}

cli::Command describe_gxi() {
  const auto request = std::make_shared<Request>();
  const std::vector<cli::Option> own = {
      {.names = {"-e", "--eval"}, .value = "FORMS", .summary = "Evaluate the forms"},
      {.names = {"-L", "--load"},
       .value = "FILE|:MODULE",
       .summary = "Load a file, or import a module"},
      {.names = {"-l", "--lang"},
       .value = "NAME",
       .summary = "`gerbil`, which is the default, `r7rs`, or the :MODULE of a prelude; it must "
                  "come first",
       .choices = {"gerbil", "r7rs"},
       .allows_others = true},
      {.names = {"-v", "--version"}, .summary = "Print the version and exit"},
  };
  return {
      .name = "gxi",
      .summary = "Run scripts, with the command line of Gerbil's gxi",
      .details =
          "It runs the forms of FILE, or imports MODULE, and then calls `main` with the "
          "ARGs if that is defined. The words are obeyed from left to right, and `-` runs "
          "the REPL. With no FILE, MODULE, `-e` or `-`, the REPL starts last.",
      .usages = {"[OPTION...] [FILE | :MODULE] [ARG...]"},
      .operands = {{.name = "FILE", .into = &request->program_args, .is_optional = true}},
      .options = cli::joined(own, foreign_options()),
      .examples =
          {
              {"gxi script.ss one two", "Run a script with two arguments"},
              {"gxi -e '(displayln (* 6 7))'", "Evaluate a form"},
          },
      .variables = source_variables(),
      .parsing = cli::Parsing::Own,
      .is_program = true,
      .run = [request] { return gxi_command(*request); },
  };
}

}  // namespace jird
