// `gxtest`, `gerbil`, and the running of the commands that are written in Scheme.
#include <algorithm>
#include <cstdlib>
#include <memory>
#include <span>
#include <utility>

#include "driver/cli/parser.h"
#include "driver/commands.h"
#include "driver/descriptions.h"
#include "driver/gerbil/tool.h"
#include "driver/repl/interpreter.h"
#include "frontend/deep_stack.h"
#include "frontend/libraries/features.h"
#include "runtime/ranges.h"
#include "runtime/settings.h"

namespace jird {
namespace {

namespace fs = std::filesystem;

bool has_gerbil_path() { return !environment_variable("GERBIL_PATH").empty(); }

// The examples are those of the other name.
cli::Command under_gerbil(cli::Command command, const std::string& typed, const std::string& name) {
  const auto retype = [&](cli::Command& each) {
    for (cli::Example& example : each.examples) {
      if (example.line.starts_with(typed)) example.line.replace(0, typed.size(), "gerbil " + name);
    }
  };
  retype(command);
  std::ranges::for_each(command.subcommands, retype);
  command.name = name;
  command.is_program = false;
  return command;
}

int run_gerbil(const Request& request) {
  const std::string first = request.program_args.empty() ? "" : request.program_args.front();
  if (first == "version") return print_gerbil_version();
  if (first == "pkg") {
    return cli::execute(describe_gxpkg(), "gerbil pkg", std::span(request.program_args).subspan(1));
  }
  if (std::ranges::count(cli::Words{"tags", "prof", "ensemble", "httpd"}, first) != 0) {
    throw cli::UsageError{"jird does not have Gerbil's command `" + first + '`'};
  }
  if (std::error_code ignored;
      !first.empty() && first[0] != '-' && first[0] != ':' && !fs::exists(first, ignored)) {
    throw cli::UsageError{"there is no command or file named `" + first + '`'};
  }
  return gxi_command(request);
}

}  // namespace

fs::path gerbil_path() {
  if (has_gerbil_path()) return fs::absolute(environment_variable("GERBIL_PATH"));
  const fs::path home = environment_variable("HOME");
  if (home.empty()) throw cli::UsageError{"neither GERBIL_PATH nor HOME is set"};
  return fs::absolute(home / ".gerbil");
}

void use_package_environment(bool is_global) {
  std::error_code ignored;
  const bool is_local = !is_global && !has_gerbil_path() && fs::exists("gerbil.pkg", ignored);
  if (is_local || has_gerbil_path()) {
    setenv("GERBIL_PATH", (is_local ? fs::absolute(".gerbil") : gerbil_path()).c_str(), 1);
  } else {
    unsetenv("GERBIL_PATH");
  }
}

int print_gerbil_version() { return gxi_command({.program_args = {"--version"}}); }

cli::Option plain_option(cli::Words names, std::string value, std::string summary,
                         cli::Destination into) {
  return {.names = std::move(names),
          .value = std::move(value),
          .summary = std::move(summary),
          .into = std::move(into)};
}

cli::Option Tool::option(cli::Words names, std::string value, std::string summary) {
  const auto take = [this, name = names.back()](const std::string& given) {
    options.insert(options.end(), {name, given});
  };
  return plain_option(std::move(names), std::move(value), std::move(summary), take);
}

cli::Option Tool::global_option(cli::Words names) {
  return plain_option(std::move(names), "", "Use `~/.gerbil`, even beside a `gerbil.pkg`",
                      &is_global);
}

int Tool::run() const {
  return run_on_deep_stack([&]() -> int {
    // What plain `gxc` has installed stays on the load path, after the package's own.
    const bool had_path = has_gerbil_path();
    Interpreter interpreter(cli::joined(cli::Words{module}, operands), {});
    use_package_environment(is_global);
    if (!had_path && has_gerbil_path()) interpreter.add_to_load_path(gerbil_path() / "lib");
    interpreter.run_procedure("std/tools/" + module + "#main",
                              cli::joined(cli::Words{command}, options, cli::Words{""}, operands));
    interpreter.exit(EXIT_SUCCESS);
  });
}

cli::Command describe_gxtest() {
  const auto tool = std::make_shared<Tool>(Tool{.module = "gxtest", .command = "gxtest"});
  cli::Option level = tool->option(
      {"--level"}, "N",
      "From 1 it names each suite, from 2, the default, each case, and from 3 each check");
  level.choices = {"0", "1", "2", "3"};
  const auto add_features = [](const std::string& list) {
    for (const std::string_view name : split_at(list, ',')) add_feature(std::string(name));
  };
  return {
      .name = "gxtest",
      .summary = "Run the test suites of Gerbil modules",
      .details =
          "It imports each file, and runs the exports whose names end in `-test`, between "
          "`test-setup!` and `test-cleanup!`. The last line is `OK`, or else the status is 42.",
      .operands = {{.name = "FILE",
                    .summary = "A module, or a folder for its `*-test.ss`, or `DIR/...` for those "
                               "of all folders under it; by default this folder",
                    .into = &tool->operands,
                    .is_optional = true}},
      .options = cli::joined<cli::Option>(
          {
              tool->option({"-v", "--verbose"}, "", "Name each check too"),
              tool->option({"-q", "--quiet"}, "", "Show the output of a suite only if it fails"),
              level,
              tool->option({"-r", "--run"}, "REGEX",
                           "Run only the suites whose exported name matches"),
              plain_option({"-D"}, "FEATURES",
                           "Add features for `cond-expand`, separated by commas", add_features),
              tool->global_option(),
          },
          foreign_options()),
      .examples =
          {
              {"gxtest ./...", "Run all the tests under this folder"},
              {"gxtest -q -r parser t/", "Run the parser's suites in `t/`, and show only failures"},
          },
      .variables = source_variables(),
      .is_program = true,
      .run = [tool] { return tool->run(); },
  };
}

cli::Command describe_gerbil() {
  const auto request = std::make_shared<Request>();
  std::vector<cli::Command> commands;
  for (cli::Command& command : describe_gxpkg().subcommands) {
    const std::string name = command.name;
    if (std::ranges::count(cli::Words{"new", "build", "clean", "deps", "env"}, name) == 0) continue;
    commands.push_back(under_gerbil(std::move(command), "gxpkg " + name, name));
  }
  commands.push_back(under_gerbil(describe_gxpkg(), "gxpkg", "pkg"));
  commands.push_back(under_gerbil(describe_gxtest(), "gxtest", "test"));
  commands.push_back(under_gerbil(describe_gxi(), "gxi", "interactive"));
  commands.push_back(under_gerbil(describe_gxc(), "gxc", "compile"));
  return {
      .name = "gerbil",
      .summary = "Create, build and test Gerbil packages",
      .details = "Words that start with no command are those of `gxi`.",
      .usages = {"COMMAND [ARG...]", "[FILE | :MODULE] [ARG...]"},
      .operands = {{.name = "FILE", .into = &request->program_args, .is_optional = true}},
      .options = {{.names = {"-v", "--version"}, .summary = "Print the version and exit"}},
      .subcommands = std::move(commands),
      .examples =
          {
              {"gerbil new -n hello", "Start a package in this folder"},
              {"gerbil build", "Build it, into `.gerbil/`"},
              {"gerbil env hello", "Run its executable"},
          },
      .variables = source_variables(),
      .parsing = cli::Parsing::Own,
      .is_program = true,
      .run = [request] { return run_gerbil(*request); },
  };
}

}  // namespace jird
