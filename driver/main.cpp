// The program `jird`, which also goes by the names of Gerbil's commands.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <new>
#include <span>
#include <string>

#include "backend/externals.h"
#include "driver/cli/parser.h"
#include "driver/descriptions.h"
#include "driver/foreign_code.h"
#include "driver/gerbil/tool.h"
#include "driver/library_build.h"

namespace jird {
namespace {

cli::Command describe_bootstrap() {
  return {.name = "bootstrap",
          .summary = "Do a step of jird's own build",
          .subcommands = {{.name = "prelude", .run = build_prelude},
                          {.name = "library", .run = build_rest_of_library}},
          .is_hidden = true};
}

// In the order of the help.
constexpr cli::Command (*kCommands[])() = {
    describe_build,  describe_run,   describe_repl,   describe_check, describe_explain,
    describe_types,  describe_doc,   describe_ir,     describe_gxi,   describe_gxc,
    describe_gxtest, describe_gxpkg, describe_gerbil, describe_make,  describe_bootstrap,
};

cli::Command describe_jird() {
  cli::Command jird = {
      .name = "jird",
      .summary = "Compile Gerbil and R7RS Scheme programs to native executables",
      .options = {{.names = {"--version"},
                   .summary = "Print the version and exit",
                   .into =
                       [](const std::string&) {
                         std::puts("jird " JIRD_VERSION);
                         std::exit(EXIT_SUCCESS);
                       }}},
      .examples =
          {
              {"jird run hello.ss", "Compile a program and run it"},
              {"jird build hello.ss -o hello", "Make an executable"},
              {"jird repl", "Try expressions at a prompt"},
          },
      .variables = building_variables(),
      .is_program = true,
  };
  for (const auto describe : kCommands) jird.subcommands.push_back(describe());
  return jird;
}

int dispatch(const std::string& program, const cli::Words& words) {
  foreign_code_loader = load_foreign_code;
  // A script should not wait for the descriptions of the other commands.
  if (program == "gxi") return cli::execute(describe_gxi(), program, words);
  if (program == "jird" && !words.empty() && words.front() == "gxi") {
    return cli::execute(describe_gxi(), "jird gxi", std::span(words).subspan(1));
  }
  const cli::Command jird = describe_jird();
  for (const cli::Command& command : jird.subcommands) {
    if (command.is_program && command.name == program) return cli::execute(command, program, words);
  }
  return cli::execute(jird, jird.name, words);
}

}  // namespace
}  // namespace jird

int main(int argc, char** argv) {
  try {
    if (argc == 0) return EXIT_FAILURE;
    return jird::dispatch(std::filesystem::path(argv[0]).filename(), {argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    std::fputs("jird: error: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "jird: error: %s\n", error.what());
  }
  return EXIT_FAILURE;
}
